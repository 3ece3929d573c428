// Package history keeps the results of a skill's runs and judgings. A history is
// its user's data: an entry is only ever added, and what is there stays as written.
package history

import (
	"fmt"
	"slices"
	"strings"
)

const currentVersion = 2

// The values of [Snapshot.Command].
const (
	Run     = "run"
	Test    = "test"
	Trigger = "trigger"
)

// A Snapshot is the outcome of one command on one skill, with one agent and model.
// Its paths start at the folder that holds .forge, or else at the project's root.
type Snapshot struct {
	// Number is its place in the history, from 1.
	Number int `json:"-"`
	// Version, RecordedAt and the counts are set by [AppendRuns].
	Version int    `json:"version"`
	Skill   string `json:"skill"`
	// SkillPath is the skill's folder, from the project's root, or "" if that is not known.
	SkillPath  string `json:"skill_path,omitempty"`
	RecordedAt string `json:"recorded_at"`
	Passed     bool   `json:"passed"`
	ErrorCount int    `json:"errorCount"`
	WarnCount  int    `json:"warnCount"`
	// Command is [Run], [Test] or [Trigger].
	Command string `json:"command"`
	Agent   string `json:"agent,omitempty"`
	Model   string `json:"model,omitempty"`
	// Mode is how the outcomes were found, such as "live" or "offline".
	Mode string `json:"mode,omitempty"`
	// SkillFingerprint changes with the text of any file that an agent would be given. It is "" if that is not known.
	SkillFingerprint string `json:"skill_fingerprint,omitempty"`
	// Parameters holds, by "PACK/NAME", the value of each parameter that is not as a built-in
	// pack declares it, in the form of an [Assertion]'s arguments. It is nil if they are not known.
	Parameters map[string]any `json:"parameters,omitzero"`
	// Failed holds the errors and the warnings.
	Failed []Failure `json:"failed"`
	// Silenced counts, by rule, the findings that comments and the baseline kept out of Failed.
	Silenced map[string]int `json:"silenced,omitempty"`
	// Cases holds every case that the skill had, whether it ran or not.
	Cases []Case `json:"cases,omitempty"`
	// Prompts holds the labelled prompts that were estimated or measured.
	Prompts []Prompt `json:"prompts,omitempty"`

	// OnlyRules, unless nil, holds the starts of the ids of all rules that were checked.
	OnlyRules []string `json:"-"`
	// ListsOnlyFailures reports that it is not known which checks were made and passed.
	ListsOnlyFailures bool `json:"-"`
}

// The severities of a [Failure].
const (
	Error = "error"
	Warn  = "warn"
)

// A Failure is a check that did not pass.
type Failure struct {
	// ID is unique in its snapshot, and stays the same when lines move.
	ID       string `json:"id"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Rule     string `json:"rule,omitempty"`
	// Case and Assertion name what failed, if it is a case or one of its assertions.
	Case      string `json:"case,omitempty"`
	Assertion string `json:"assertion,omitempty"`
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitempty"`
}

// Like reports whether two snapshots can be compared.
func (s *Snapshot) Like(other *Snapshot) bool {
	return s.Command == other.Command && s.Agent == other.Agent && s.Model == other.Model
}

// HasSkillOf reports whether two snapshots are known to be of the same skill, and of the same others that its cases install.
func (s *Snapshot) HasSkillOf(other *Snapshot) bool {
	if s.SkillFingerprint == "" || s.SkillFingerprint != other.SkillFingerprint {
		return s == other
	}
	return !slices.ContainsFunc(s.Cases, func(c Case) bool {
		was := other.Case(c.Name)
		return was != nil && !c.HasSkillsOf(was)
	})
}

// Checked reports whether a rule was among those that were checked.
func (s *Snapshot) Checked(rule string) bool {
	opensRule := func(start string) bool { return strings.HasPrefix(rule, start) }
	return s.OnlyRules == nil || slices.ContainsFunc(s.OnlyRules, opensRule)
}

// Case returns the case with a name, or nil.
func (s *Snapshot) Case(name string) *Case {
	for i := range s.Cases {
		if s.Cases[i].Name == name {
			return &s.Cases[i]
		}
	}
	return nil
}

// Count returns the number of failures with a severity.
func (s *Snapshot) Count(severity string) int {
	n := 0
	for _, f := range s.Failed {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// CheckID returns the id of a check on a case.
func CheckID(caseName, check string) string { return caseName + "/" + check }

// numberRepeats makes the ids of the failures unique.
func (s *Snapshot) numberRepeats() {
	seen := map[string]int{}
	for i, f := range s.Failed {
		seen[f.ID]++
		if seen[f.ID] > 1 {
			s.Failed[i].ID = fmt.Sprintf("%s#%d", f.ID, seen[f.ID])
		}
	}
}

// countSingleRuns gives the counts of one run to each case that ran and has none.
func (s *Snapshot) countSingleRuns() {
	once := func(passed bool) Tally {
		if passed {
			return Tally{Passes: 1, Attempts: 1}
		}
		return Tally{Attempts: 1}
	}
	for i := range s.Cases {
		c := &s.Cases[i]
		if !c.Ran() || c.Attempts > 0 {
			continue
		}
		c.Tally = once(c.Status == Passed)
		c.OnFiles = s.Command == Run && c.Fingerprints[artifactsPart] != "" && c.AskUserCount == nil
		for j, a := range c.Assertions {
			failed := slices.ContainsFunc(s.Failed, func(f Failure) bool { return f.Case == c.Name && f.Assertion == a.ID })
			if !a.Skipped {
				c.Assertions[j].Tally = once(!failed)
			}
		}
	}
}
