package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

func statusColor(status string) color {
	switch status {
	case result.StatusPassed:
		return green
	case result.StatusFailed, result.StatusErrored:
		return red
	case result.StatusStale:
		return yellow
	}
	return plain
}

func (t *terminal) test(doc *result.Test) {
	if doc.Against != nil {
		t.against(doc)
		t.spending(doc.Judge)
		return
	}
	t.line("%s", bold.paint(doc.SkillName+" test results"))
	t.line("")
	if len(doc.Models) > 0 {
		t.sideBySide(doc)
	} else {
		var rows [][]painted
		for _, c := range doc.Tests {
			rows = append(rows, []painted{caseStatus(c), plain.paint(titleOf(doc, c)), dim.paint(caseCost(c))})
		}
		t.table("  ", rows)
	}
	t.line("")
	for _, c := range doc.Tests {
		t.caseDetails(c, fullTitle(doc, c))
	}
	t.ablation(doc)
	t.remarks(doc)
	t.testSummary(doc)
	t.spending(doc.Judge)
}

// titleOf returns a case's name, after that of its skill if the result has several.
func titleOf(doc *result.Test, c result.Case) string {
	// The cases of a skill stand together.
	if doc.Tests[0].Skill != doc.Tests[len(doc.Tests)-1].Skill {
		return c.Skill + ": " + c.Name
	}
	return c.Name
}

// fullTitle adds the model, if the result has several.
func fullTitle(doc *result.Test, c result.Case) string {
	if len(doc.Models) > 0 {
		return titleOf(doc, c) + " (" + c.Column() + ")"
	}
	return titleOf(doc, c)
}

// remarks writes what was left out and what was saved.
func (t *terminal) remarks(doc *result.Test) {
	for _, warning := range doc.Warnings {
		t.line("%s %s", yellow.paint("warning:"), warning)
	}
	for _, note := range doc.Notes {
		t.line("%s %s", dim.paint("note:"), note)
	}
	for _, path := range doc.Written {
		t.line("%s %s", green.paint("wrote"), path)
	}
	if len(doc.Warnings)+len(doc.Notes)+len(doc.Written) > 0 {
		t.line("")
	}
}

func caseStatus(c result.Case) painted {
	if c.Repeats != nil {
		return statusColor(c.Status).paint(c.Status + " " + rateText(c.Repeats.PassRate))
	}
	return statusColor(c.Status).paint(c.Status)
}

// rankingOf returns a verdict, and for an inconclusive one what would settle it.
func rankingOf(r result.Ranking) string {
	if r.MoreRuns == 0 {
		return r.Verdict
	}
	return fmt.Sprintf("%s (about %s would tell)", r.Verdict, count(r.MoreRuns, "more repeat"))
}

func rateText(r stats.Rate) string {
	return fmt.Sprintf("%d/%d (%.0f%% to %.0f%%)", r.Hits, r.Trials, 100*r.Low, 100*r.High)
}

// caseCost returns a case's figures, each with its change from the baseline if there is one.
func caseCost(c result.Case) string {
	var parts []string
	add := func(figure *int, noun string, change *string) {
		if figure != nil && change != nil && *change != "+0" && *change != "+0%" {
			parts = append(parts, count(*figure, noun)+" ("+*change+")")
		} else if figure != nil && (*figure > 0 || noun != "question") {
			parts = append(parts, count(*figure, noun))
		}
	}
	if c.Score != nil {
		parts = append(parts, fmt.Sprintf("score %.2f", *c.Score))
	}
	add(c.Metrics.Tokens, "token", c.Regression.Details.TokensChange)
	add(c.Metrics.Rounds, "round", signed(c.Regression.Details.RoundsChange))
	add(c.Metrics.AskUserCount, "question", signed(c.Regression.Details.AskUserChange))
	if c.Duration != nil {
		parts = append(parts, traceTime(*c.Duration))
	}
	return strings.Join(parts, ", ")
}

func signed(change *int) *string {
	if change == nil {
		return nil
	}
	return new(fmt.Sprintf("%+d", *change))
}

// sideBySide writes a column for each model, and two lines for each case.
func (t *terminal) sideBySide(doc *result.Test) {
	row := func(label painted) []painted { return append([]painted{label}, make([]painted, len(doc.Models))...) }
	head, foot := row(painted{}), row(bold.paint("pass rate"))
	for i, m := range doc.Models {
		head[i+1], foot[i+1] = bold.paint(m.Name), plain.paint(strings.TrimSpace(rateText(m.PassRate)+" "+rankingOf(m.Ranking)))
	}
	rows := [][]painted{head}
	for _, c := range doc.Tests {
		column := 1 + max(0, slices.IndexFunc(doc.Models, func(m result.Model) bool { return m.Name == c.Column() }))
		if last := len(rows) - 2; last < 0 || rows[last][0].text != titleOf(doc, c) || rows[last][column].text != "" {
			rows = append(rows, row(plain.paint(titleOf(doc, c))), row(painted{}))
		}
		rows[len(rows)-2][column], rows[len(rows)-1][column] = caseStatus(c), dim.paint(caseCost(c))
	}
	t.table("  ", append(rows, foot))
}

// caseDetails writes why a case did not pass, and its warnings.
func (t *terminal) caseDetails(c result.Case, title string) {
	if c.Message == "" && len(c.Findings)+len(c.Faults) == 0 &&
		!slices.ContainsFunc(c.Assertions, func(a result.Assertion) bool { return a.Message != "" || len(a.Findings) > 0 }) {
		return
	}
	t.line("%s %s", statusColor(c.Status).paint(c.Status), bold.paint(title))
	t.block("  ", c.Message)
	if c.Remedy != "" {
		t.line("  to record it: %s", c.Remedy)
	}
	for _, a := range c.Assertions {
		for _, finding := range a.Findings {
			t.finding(finding)
		}
		place := bold.paint(fmt.Sprintf("%s:%d:", cmp.Or(a.Path, c.Path), a.Line))
		if a.Message != "" {
			t.line("%s %s %s", place, red.paint("could not check"), a.Type)
			t.block("    ", a.Message)
		}
		if rate := a.Rate(); c.Status != result.StatusPassed && a.Status == result.StatusPassed && rate.Hits < rate.Trials {
			t.line("%s %s held in only %d of %d runs", place, a.Type, rate.Hits, rate.Trials)
		}
	}
	for _, finding := range c.Findings {
		t.finding(finding)
	}
	t.line("")
	t.checks(result.Checks{Faults: c.Faults})
}

func (t *terminal) testSummary(doc *result.Test) {
	s := doc.Summary
	tally := fmt.Sprintf("%d passed, %d failed", s.Passed, s.Failed)
	if s.Errored > 0 {
		tally += fmt.Sprintf(", %d errored", s.Errored)
	}
	if s.Stale > 0 {
		tally += fmt.Sprintf(", %d stale", s.Stale)
	}
	tone := green
	if s.ExitCode != result.ExitPassed {
		tone = red
	}
	t.line("Tests: %s (%d total)%s", tone.paint(tally), s.Total, subsetOf(doc.Changed, doc.Shard))

	var models []string
	for _, c := range doc.Tests {
		if c.Model != "" && !slices.Contains(models, c.Model) {
			models = append(models, c.Model)
		}
	}
	t.line("Time: %s / Model: %s", traceTime(s.Duration), cmp.Or(strings.Join(models, ", "), "unknown"))
	if doc.Regression.Detected {
		t.line("Regression: %s", yellow.paint(cmp.Or(changeOf(doc.Regression), "a finding")+" against the baselines"))
	}
	if lenient := doc.ExitCode(false); lenient != s.ExitCode {
		t.line("%s", red.paint("Warnings fail under --strict."))
	} else if lenient == result.ExitPassed && s.Stale > 0 {
		t.line("%s --allow-stale let %s through, and the skill as it is now was not tested",
			yellow.paint("warning:"), count(s.Stale, "stale recording"))
	}
}
