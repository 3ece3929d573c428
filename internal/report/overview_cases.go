package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/result"
)

func testOverview(test *result.Test) overview {
	s := test.Summary
	o := overview{title: strings.TrimSuffix("test "+test.SkillName, " ."), Checks: result.Checks{Rules: test.Rules}}
	o.tally = fmt.Sprintf("%d of %s passed%s", s.Passed, count(s.Total, "case"), subsetOf(test.Changed, test.Shard))
	if s.Errored > 0 {
		o.tally += fmt.Sprintf(", %d errored", s.Errored)
	}
	if s.Stale > 0 {
		o.tally += fmt.Sprintf(", %d stale", s.Stale)
	}
	if change := changeOf(test.Regression); change != "" {
		o.tally += "; against the baselines, " + change
	}
	if a := test.Ablation; a != nil {
		o.tally += fmt.Sprintf("; with the skill %s, without it %s: %s", rateText(a.With), rateText(a.Without), a.Verdict)
	}
	for _, c := range test.Tests {
		name := c.Name
		if len(test.Models) > 0 {
			name += " (" + c.Column() + ")"
		}
		checks := checksOf(c, name, test.AllowStale)
		o.cases = append(o.cases, outcome{group: c.Skill, name: name, path: c.Path, milliseconds: *cmp.Or(c.Duration, new(0)), Checks: checks})
		if c.Without != nil && c.Without.Status == result.StatusErrored {
			fault := result.Fault{Rule: "scenario/errored", Paths: []string{c.Path}, Message: name + " without the skill: " + c.Without.Message}
			o.cases = append(o.cases, outcome{group: c.Skill, name: name + " without the skill", path: c.Path, Checks: result.Checks{Faults: []result.Fault{fault}}})
		}
	}
	if warnings := warningsOf(test); len(warnings) > 0 {
		o.cases = append(o.cases, outcome{group: o.title, name: "left out", Checks: result.Checks{Findings: warnings}})
	}
	for _, c := range o.cases {
		o.Add(c.Checks)
	}
	o.tables = []table{modelTable(test.Models), caseTable(test.Tests)}
	return o
}

// checksOf puts all that a case missed as findings and faults, each of which names the case.
func checksOf(c result.Case, name string, allowStale bool) (checks result.Checks) {
	checks.Faults = slices.Clone(c.Faults)
	fault := func(what, message string) {
		checks.Faults = append(checks.Faults, result.Fault{Rule: what, Paths: []string{c.Path}, Message: message})
	}
	for _, a := range c.Assertions {
		if checks.Findings = append(checks.Findings, a.Findings...); a.Status == result.StatusErrored {
			fault(name+": "+a.ID, a.Message)
		}
	}
	checks.Findings = append(checks.Findings, c.Findings...)
	remedy := ""
	if c.Remedy != "" {
		remedy = "to record it: " + c.Remedy
	}
	whole := result.Finding{Rule: "test/" + c.Status, Severity: engine.Error, Path: c.Path, Line: c.Line, Column: 1, Message: cmp.Or(c.Message, c.Status), Detail: remedy}
	switch {
	case c.Status == result.StatusErrored && (c.Message != "" || len(checks.Faults) == 0):
		fault(name, textOf(whole))
	case c.Status == result.StatusStale && allowStale:
		whole.Severity = engine.Warning
		fallthrough
	case c.Status == result.StatusStale, c.Status == result.StatusFailed && checks.Count(engine.Error) == 0:
		checks.Findings = append(checks.Findings, whole)
	}
	for i, f := range checks.Findings {
		checks.Findings[i].Message = name + ": " + f.Message
	}
	return checks
}

// warningsOf returns what a run left out, as findings without a place.
func warningsOf(test *result.Test) (findings []result.Finding) {
	for _, warning := range test.Warnings {
		findings = append(findings, result.Finding{Rule: "test/left-out", Severity: engine.Warning, Message: warning})
	}
	return findings
}

func changeOf(r result.Regression) string {
	var parts []string
	for i, change := range []*string{r.Details.TokensChange, signed(r.Details.RoundsChange), signed(r.Details.AskUserChange)} {
		if change != nil {
			parts = append(parts, []string{"tokens ", "rounds ", "questions "}[i]+*change)
		}
	}
	return strings.Join(parts, ", ")
}

func modelTable(models []result.Model) table {
	t := table{head: []string{"Model", "Pass rate", "Against the first"}}
	for _, m := range models {
		t.rows = append(t.rows, []string{m.Name, rateText(m.PassRate), m.Verdict})
	}
	return t
}

// caseTable puts first the cases that did not pass, and then those that regressed.
func caseTable(tests []result.Case) table {
	rank := func(c result.Case) int { return slices.Index([]bool{!c.Passed, c.Regression.Detected, true}, true) }
	figure := func(value *int, change *string) string {
		if value == nil {
			return "–"
		} else if change == nil || strings.TrimSuffix(*change, "%") == "+0" {
			return strconv.Itoa(*value)
		}
		return fmt.Sprintf("%d (%s)", *value, *change)
	}
	t := table{head: []string{"Case", "Model", "Status", "Tokens", "Rounds", "Questions"}}
	for _, c := range slices.SortedStableFunc(slices.Values(tests), func(a, b result.Case) int { return rank(a) - rank(b) }) {
		d := c.Regression.Details
		t.rows = append(t.rows, []string{
			c.Skill + ": " + c.Name, c.Column(), caseStatus(c).text, figure(c.Metrics.Tokens, d.TokensChange),
			figure(c.Metrics.Rounds, signed(d.RoundsChange)), figure(c.Metrics.AskUserCount, signed(d.AskUserChange)),
		})
	}
	return t
}
