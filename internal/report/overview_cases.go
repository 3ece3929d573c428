package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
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
	if a := test.Against; a != nil {
		o.tally = fmt.Sprintf("%s against %s, passing %s → %s", test.Verdict, a.Ref, rateText(a.Before), rateText(a.After))
		o.tally += decisiveOf(test.Verdict, test.Tests...)
	}
	for _, c := range test.Tests {
		name := c.Name
		if len(test.Models) > 0 {
			name += " (" + c.Column() + ")"
		}
		o.cases = append(o.cases, outcome{
			group: c.Skill, folder: c.Folder, name: name, path: c.Path,
			milliseconds: *cmp.Or(c.Duration, new(0)), Checks: checksOf(test, c, name),
		})
		if control, side := controlOf(test, c); control != nil && control.Status == result.StatusErrored {
			name += " " + side
			faults := []result.Fault{{Rule: name, Paths: []string{c.Path}, Message: control.Message}}
			o.cases = append(o.cases, outcome{
				group: c.Skill, folder: c.Folder, name: name, path: c.Path, Checks: result.Checks{Faults: faults},
			})
		}
	}
	if warnings := warningsOf(test); len(warnings) > 0 {
		o.cases = append(o.cases, outcome{group: o.title, name: "left out", Checks: result.Checks{Findings: warnings}})
	}
	for _, c := range o.cases {
		o.Add(c.Checks)
	}
	o.notes = test.Notes
	for _, note := range test.Notes {
		o.Findings = append(o.Findings, result.Finding{Rule: "test/note", Severity: engine.Info, Message: note})
	}
	o.tables = []table{modelTable(test.Models), caseTable(test.Tests)}
	if test.Against != nil {
		o.tables = []table{againstTable(test)}
	}
	return o
}

// checksOf returns what a case missed. Under --against, a failure counts only if the edit caused it.
func checksOf(test *result.Test, c result.Case, name string) result.Checks {
	checks := c.AllChecks(name)
	lower := func(to engine.Severity) {
		for i, f := range checks.Findings {
			if f.Severity == engine.Error {
				checks.Findings[i].Severity = to
			}
		}
	}
	switch {
	case c.Status == result.StatusStale && test.AllowStale:
		lower(engine.Warning)
	case c.Verdict == stats.Regressed:
		message := fmt.Sprintf("%s: regressed against %s, passing %s → %s%s",
			name, test.Against.Ref, rateText(c.Before.PassRate), rateText(c.PassRate()), decisiveOf(c.Verdict, c))
		fall := result.Finding{
			Rule: "test/regressed", Severity: engine.Error, Path: c.Path, Line: c.Line, Column: 1, Message: message,
		}
		checks.Findings = append(checks.Findings, fall)
	case test.Against != nil:
		lower(engine.Info)
	}
	return checks
}

// controlOf returns how a case did on the other side of a comparison, or nil, and what that side is.
func controlOf(test *result.Test, c result.Case) (control *result.Control, side string) {
	switch {
	case c.Without != nil:
		return &c.Without.Control, "without the skill"
	case c.Before != nil:
		return &c.Before.Control, "at " + test.Against.Ref
	}
	return nil, ""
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
	add := func(figure string, change *string) {
		if change != nil {
			parts = append(parts, figure+" "+*change)
		}
	}
	add("tokens", r.Details.TokensChange)
	add("rounds", signed(r.Details.RoundsChange))
	add("questions", signed(r.Details.AskUserChange))
	return strings.Join(parts, ", ")
}

func modelTable(models []result.Model) table {
	t := table{head: []string{"Model", "Pass rate", "Against the first"}}
	for _, m := range models {
		t.rows = append(t.rows, []string{m.Name, rateText(m.PassRate), rankingOf(m.Ranking)})
	}
	return t
}

// caseTable puts first the cases that did not pass, and then those that regressed.
func caseTable(tests []result.Case) table {
	rank := func(c result.Case) int {
		switch {
		case !c.Passed:
			return 0
		case c.Regression.Detected:
			return 1
		}
		return 2
	}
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
