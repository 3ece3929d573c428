// Package history keeps the results of a skill's runs and judgings. A history is
// its user's data: an entry is only ever added, and what is there stays as written.
package history

import (
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/result"
)

// The versions of a [Snapshot]. The later one has every key of the earlier.
const (
	legacyVersion  = 1 // written by skill-eval
	currentVersion = 2
)

// A Snapshot is the outcome of one command on one skill, with one agent and model.
type Snapshot struct {
	// Version, RecordedAt and the counts are set by [AppendRuns].
	Version    int    `json:"version"`
	Skill      string `json:"skill"`
	RecordedAt string `json:"recorded_at"`
	Passed     bool   `json:"passed"`
	ErrorCount int    `json:"errorCount"`
	WarnCount  int    `json:"warnCount"`
	// Command is "run", "test" or "trigger".
	Command string `json:"command"`
	Agent   string `json:"agent,omitempty"`
	Model   string `json:"model,omitempty"`
	// Mode is how the outcomes were found, such as "live" or "offline".
	Mode string `json:"mode,omitempty"`
	// SkillFingerprint changes with any file that an agent would be given.
	SkillFingerprint string `json:"skill_fingerprint,omitempty"`
	// Failed holds the errors and the warnings.
	Failed []Failure `json:"failed"`
	// Silenced counts, by rule, the findings that comments and the baseline kept out of Failed.
	Silenced map[string]int `json:"silenced,omitempty"`
	// Cases holds every case that the skill had, whether it ran or not.
	Cases []Case `json:"cases,omitempty"`
}

// The severities of a [Failure], as skill-eval spells them.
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
	// LegacyIDs are the ids that skill-eval has for it. Without any, it never made this check.
	LegacyIDs []string `json:"legacy_ids,omitempty"`
}

// IsLegacy reports whether skill-eval wrote s, which then tells only of failures.
func (s *Snapshot) IsLegacy() bool { return s.Version <= legacyVersion }

// Like reports whether two snapshots can be compared.
func (s *Snapshot) Like(other *Snapshot) bool {
	return s.Command == other.Command && s.Agent == other.Agent && s.Model == other.Model
}

// Case returns the case with a name, or nil.
func (s *Snapshot) Case(name string) *Case {
	if i := slices.IndexFunc(s.Cases, func(c Case) bool { return c.Name == name }); i >= 0 {
		return &s.Cases[i]
	}
	return nil
}

// AddFinding records a finding that belongs to no case. The key tells it from
// its rule's others; if it is "", the finding's file and fingerprint do.
func (s *Snapshot) AddFinding(f result.Finding, key string) {
	legacy := legacyIDsOf(f, key)
	if key == "" {
		key = Fingerprint(f.Path, f.Fingerprint)[:8]
	}
	s.add(f, Failure{ID: f.Rule + ":" + key, LegacyIDs: legacy})
}

// AddCaseFinding records a finding on a case: that of the assertion with an id
// or, with "", of a rule on the whole run. Only the first of each is kept.
func (s *Snapshot) AddCaseFinding(f result.Finding, c Case, assertionID string) {
	failure := Failure{ID: CheckID(c.Name, f.Rule), Case: c.Name}
	if a := c.Assertion(assertionID); a != nil {
		failure.ID, failure.Assertion, failure.LegacyIDs = CheckID(c.Name, a.ID), a.ID, c.LegacyIDsOf(a)
	}
	if !slices.ContainsFunc(s.Failed, func(other Failure) bool { return other.ID == failure.ID }) {
		s.add(f, failure)
	}
}

func (s *Snapshot) add(f result.Finding, failure Failure) {
	if f.Severity.Below(engine.Warning) {
		return
	}
	failure.Severity, failure.Message, failure.Rule, failure.Path, failure.Line = Warn, f.Message, f.Rule, f.Path, f.Line
	if f.Severity == engine.Error {
		failure.Severity = Error
	}
	s.Failed = append(s.Failed, failure)
}

// CheckID returns the id of a check on a case.
func CheckID(caseName, check string) string { return caseName + "/" + check }

// numberRepeats makes the ids of the failures unique.
func (s *Snapshot) numberRepeats() {
	seen := map[string]int{}
	for i, f := range s.Failed {
		if seen[f.ID]++; seen[f.ID] > 1 {
			s.Failed[i].ID = fmt.Sprintf("%s#%d", f.ID, seen[f.ID])
		}
	}
}
