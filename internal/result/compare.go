package result

import "github.com/skillcheck/skillcheck/internal/result/stats"

// A Recorded is a snapshot of the run history, in short.
type Recorded struct {
	// Number is its place in the history, from 1.
	Number     int    `json:"number,omitempty"`
	Command    string `json:"command"`
	Agent      string `json:"agent,omitempty"`
	Model      string `json:"model,omitempty"`
	RecordedAt string `json:"recordedAt"`
	Errors     int    `json:"errors"`
	Warnings   int    `json:"warnings"`
}

// A Check is something that a run checks: a rule's finding, or a case's assertion.
type Check struct {
	// ID is the same in every run.
	ID string `expr:"id" json:"id"`
	// Rule is the id of its rule or assertion type, or "" if that is not known.
	Rule string `expr:"rule" json:"rule,omitempty"`
	// Severity is "error" or "warning".
	Severity string `expr:"severity" json:"severity,omitempty"`
	// Message is that of its latest failure.
	Message string `expr:"message" json:"message"`
	// Case is the name of its case, or "".
	Case string `expr:"case" json:"case,omitempty"`
	// Split is that case's split, or "".
	Split string `expr:"split" json:"split,omitempty"`
	Path  string `json:"path,omitempty"`
	Line  int    `json:"line,omitempty"`
	// Before is how often it passed in the earlier runs. It has no trials if the check is a rule's.
	Before stats.Rate `expr:"before" json:"before,omitzero"`
	// After is how often it passed in the later runs, likewise.
	After stats.Rate `expr:"after" json:"after,omitzero"`
	// OneRun is whether its change rests on one run, of an agent or of whatever made a folder of artifacts.
	OneRun bool `expr:"oneRun" json:"oneRun,omitempty"`
	// FewRuns is whether its change rests on several single runs that agree, and that luck could still explain.
	FewRuns bool `json:"fewRuns,omitempty"`
}

// Compare is the result of compare.
type Compare struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	Skill   string `json:"skill"`
	// Comparisons has one for each model of the last command, and then one for
	// each other kind of snapshot that was taken before the last edit and after it.
	Comparisons []Comparison `json:"comparisons"`
	Strictness
}

// A Comparison is what changed between two snapshots.
type Comparison struct {
	Before Recorded      `json:"before"`
	After  Recorded      `json:"after"`
	Trend  stats.Verdict `json:"trend"`
	// SameSkill reports that the skill was not edited in between.
	SameSkill    bool    `json:"sameSkill,omitempty"`
	NewlyFailing []Check `json:"newlyFailing"`
	NewlyPassing []Check `json:"newlyPassing"`
	StillFailing []Check `json:"stillFailing"`
	// Inconclusive holds the checks whose rates differ by what luck explains, and MoreRuns is
	// about how many more runs a side would tell, or 0.
	Inconclusive []Check `json:"inconclusive,omitempty"`
	MoreRuns     int     `json:"moreRuns,omitempty"`
	// Flaky holds the checks that went both ways with one and the same skill.
	Flaky []Check `json:"flaky,omitempty"`
	// NotCompared holds what only one of the runs checked. The message says why.
	NotCompared []Check `json:"notCompared,omitempty"`
	Splits      []Split `json:"splits,omitempty"`
	// Gate is "passed" or "failed" with --gate.
	Gate string `json:"gate,omitempty"`
	Checks
}

// A Split tallies the train cases, or the held-out ones, of the later run.
type Split struct {
	// Name is "train" or "held-out".
	Name string `expr:"name" json:"name"`
	// Cases is the number of cases in it.
	Cases int `expr:"cases" json:"cases"`
	// Passed is the number that ran and passed, each time that they were checked.
	Passed int `expr:"passed" json:"passed"`
	// NotRun holds the names of those that were filtered out, stale, errored or had nothing to check.
	NotRun []string `expr:"notRun" json:"notRun,omitempty"`
	// NewlyFailing is the number of their checks that regressed.
	NewlyFailing int `expr:"newlyFailing" json:"newlyFailing"`
	// NewlyPassing is the number of their checks that improved.
	NewlyPassing int `expr:"newlyPassing" json:"newlyPassing"`
	// Edited holds the ids of their checks on which a rule on edits had a finding.
	Edited []string `expr:"edited" json:"edited,omitempty"`
}

// ExitCode implements [Document].
func (c *Compare) ExitCode(strict bool) int {
	code := ExitPassed
	for _, comparison := range c.Comparisons {
		code = max(code, comparison.ExitCode(strict))
	}
	return code
}
