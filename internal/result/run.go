package result

import "slices"

// Run is the result of run. It has every key of [Lint].
type Run struct {
	Lint
	Skill string    `json:"skill"`
	Cases []RunCase `json:"cases"`
	// Prompts is the number of labelled prompts.
	Prompts int `json:"prompts"`
	// Estimate is the offline estimate of which of them would load the skill.
	Estimate *TriggerSet `json:"estimate,omitempty"`
	// Skipped is what lies among them and was not read as any.
	Skipped []Skipped `json:"skipped,omitempty"`
	// History is the file that holds the snapshot, or "" if none was taken.
	History string `json:"history,omitempty"`
	// Snapshot is its number there.
	Snapshot int `json:"snapshot,omitempty"`
}

// IsComplete reports that every case came to a verdict.
func (r *Run) IsComplete() bool {
	return !slices.ContainsFunc(r.Cases, func(c RunCase) bool { return c.Status != StatusPassed && c.Status != StatusFailed })
}

// A RunCase is how a case fared.
type RunCase struct {
	Name  string `json:"name"`
	Split string `json:"split"`
	// Status is "passed", "failed", "errored", "stale" or "skipped".
	Status string `json:"status"`
}

// A RejectedEdit is an entry of rejected-edits.json.
type RejectedEdit struct {
	// Op is the kind of edit, such as "replace".
	Op string `expr:"op" json:"op"`
	// Target is the part of the skill that was edited.
	Target string `expr:"target" json:"target"`
	// Change is what the edit was.
	Change string `expr:"change" json:"change"`
	// Reason is why it was given up.
	Reason string `expr:"reason" json:"reason"`
	// At is the date, as written.
	At string `expr:"date" json:"at"`
}
