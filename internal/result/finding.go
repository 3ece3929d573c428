// Package result holds what commands produce, in the shape of their JSON. Every
// output format is rendered from these types, so a stored result loses nothing.
package result

import (
	"cmp"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/source"
)

// Version is the version of the JSON. Keys may be added without changing it.
const Version = 1

// The exit codes.
const (
	ExitPassed  = 0
	ExitFailed  = 1
	ExitTrouble = 2 // the job could not be done
)

// A Document is the whole result of a command.
type Document interface {
	// ExitCode returns the verdict. With strict, warnings fail.
	ExitCode(strict bool) int
}

// A Finding is a rule's finding, detached from the file that it lies in.
type Finding struct {
	Rule      string          `json:"rule"`
	Severity  engine.Severity `json:"severity"`
	Path      string          `json:"path"`
	Line      int             `json:"line"`
	Column    int             `json:"column"`
	EndLine   int             `json:"endLine"`
	EndColumn int             `json:"endColumn"`
	Message   string          `json:"message"`
	Detail    string          `json:"detail,omitempty"`
	// Source is the line around the finding, and Carets the marks that go under it.
	Source string `json:"source,omitempty"`
	Carets string `json:"carets,omitempty"`
	// Effect maps each affected host to what happens there.
	Effect  map[string]string `json:"effect,omitempty"`
	Fixable bool              `json:"fixable,omitempty"`
}

// NewFindings converts findings and sorts them by place.
func NewFindings(findings []engine.Finding) []Finding {
	converted := make([]Finding, len(findings))
	for i, f := range findings {
		converted[i] = newFinding(f)
	}
	SortFindings(converted)
	return converted
}

// SortFindings sorts by place, and then by rule.
func SortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Rule, b.Rule))
	})
}

func newFinding(f engine.Finding) Finding {
	finding := Finding{
		Rule: f.Rule, Severity: f.Severity, Path: f.At.Path, Line: f.At.Line, Column: f.At.Column,
		Message: f.Message, Detail: f.Detail, Effect: f.Effect, Fixable: len(f.Edits) > 0,
	}
	finding.EndLine, finding.EndColumn = f.At.End()
	// An empty span at the very start stands for the whole file.
	if _, end := f.At.Offsets(); f.At.File() != nil && end > 0 {
		line := f.At.File().Line(f.At.Line)
		to := finding.EndColumn
		if finding.EndLine > finding.Line {
			to = len(line) + 1
		}
		finding.Source, finding.Carets = source.Underline(line, finding.Column, to)
	}
	return finding
}

// A Fault is a rule that could not be evaluated, with all the places where it failed alike.
type Fault struct {
	Rule    string   `json:"rule"`
	Paths   []string `json:"paths"`
	Message string   `json:"message"`
}

// NewFaults groups faults by rule and cause.
func NewFaults(faults []engine.Fault) []Fault {
	var grouped []Fault
	index := map[[2]string]int{}
	for _, fault := range faults {
		key := [2]string{fault.Rule, fault.Err.Error()}
		if _, seen := index[key]; !seen {
			index[key] = len(grouped)
			grouped = append(grouped, Fault{Rule: key[0], Message: key[1]})
		}
		grouped[index[key]].Paths = append(grouped[index[key]].Paths, fault.Subject)
	}
	return grouped
}

// Checks are the findings and faults of a command.
type Checks struct {
	Findings []Finding `json:"findings"`
	Faults   []Fault   `json:"faults,omitempty"`
}

// NewChecks converts what the engine returned.
func NewChecks(r engine.Result) Checks {
	return Checks{Findings: NewFindings(r.Findings), Faults: NewFaults(r.Faults)}
}

// Count returns the number of findings with a severity.
func (c Checks) Count(severity engine.Severity) int {
	n := 0
	for _, finding := range c.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

// ExitCode implements [Document].
func (c Checks) ExitCode(strict bool) int {
	switch {
	case len(c.Faults) > 0:
		return ExitTrouble
	case c.Count(engine.Error) > 0, strict && c.Count(engine.Warning) > 0:
		return ExitFailed
	}
	return ExitPassed
}
