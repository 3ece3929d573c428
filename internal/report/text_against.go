package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// against writes the result of test --against.
func (t *terminal) against(doc *result.Test) {
	a := doc.Against
	t.line("%s", bold.paint(doc.SkillName+" against "+a.Ref))
	t.line("")
	if len(doc.Tests) > 0 {
		t.table("  ", paintedRows(againstTable(doc)))
		t.line("")
	}
	for _, c := range doc.Tests {
		t.difference(doc, c)
	}
	t.remarks(doc)
	for _, doubt := range doubtsAgainst(doc) {
		t.line("%s", doubt)
	}
	if a.After.Trials == 0 {
		t.line("Verdict: %s", paintVerdict(doc.Verdict))
		return
	}
	t.line("Verdict: %s, passing %s → %s in %s%s", paintVerdict(doc.Verdict), rateText(a.Before), rateText(a.After),
		count(a.Before.Trials+a.After.Trials, "run"), decisiveOf(doc.Verdict, doc.Tests...))
	if doc.ExitCode(false) != doc.Summary.ExitCode {
		t.line("%s", red.paint("Warnings fail under --strict."))
	}
}

// doubtsAgainst says why a result of --against tells less than it might.
func doubtsAgainst(doc *result.Test) (doubts []string) {
	a := doc.Against
	if len(a.Unedited) > 0 {
		doubts = append(doubts, source.Some(a.Unedited, 5)+" is the same as in "+a.Ref+", so there is no edit to judge.")
	}
	if a.OutOfBudget {
		doubts = append(doubts, "The token budget ended the runs.")
	}
	if doc.Verdict == stats.Inconclusive && doc.Summary.ExitCode != result.ExitTrouble {
		differs := func(c result.Case) bool { return c.Before != nil && !c.Before.SameSkill && c.Pairs().Differs() }
		doubts = append(doubts, doubtOf(slices.ContainsFunc(doc.Tests, differs), a.MoreRuns)+".")
	}
	return doubts
}

// decisiveOf names the assertions on which a verdict rests where their cases do not show it. It starts
// with a semicolon, or is "".
func decisiveOf(verdict stats.Verdict, tests ...result.Case) string {
	var changes []string
	for _, c := range tests {
		if c.Before == nil || c.Verdict != verdict {
			continue
		}
		for _, a := range c.Assertions {
			if slices.Contains(c.Before.Decisive, a.ID) {
				changes = append(changes, c.Name+"/"+a.ID+" went "+countsOf(c.Before.Assertions[a.ID], a.Rate()))
			}
		}
	}
	if changes == nil {
		return ""
	}
	return "; " + source.Some(changes, 3)
}

func countsOf(before, after stats.Rate) string {
	return fmt.Sprintf("%d/%d → %d/%d", before.Hits, before.Trials, after.Hits, after.Trials)
}

// againstTable has a row for each case, with the figures before the edit and after it.
func againstTable(doc *result.Test) table {
	both := func(before, after *int) string { return figureText(before) + " → " + figureText(after) }
	t := table{head: []string{"Case", "Verdict", "Passed at " + doc.Against.Ref, "Passed now", "Tokens", "Rounds", "Questions"}}
	for _, c := range doc.Tests {
		if c.Before == nil {
			t.rows = append(t.rows, []string{fullTitle(doc, c), c.Status, "", "", "", "", ""})
			continue
		}
		verdict, was, now := string(c.Verdict), c.Before.Metrics, c.Metrics
		switch {
		case verdict == "":
			verdict = result.StatusErrored
		case c.IsFlaky():
			verdict = "flaky"
		}
		t.rows = append(t.rows, []string{
			fullTitle(doc, c), verdict, rateText(c.Before.PassRate), rateText(c.PassRate()),
			both(was.Tokens, now.Tokens), both(was.Rounds, now.Rounds), both(was.AskUserCount, now.AskUserCount),
		})
	}
	return t
}

func paintedRows(t table) [][]painted {
	rows := make([][]painted, 1+len(t.rows))
	for _, cell := range t.head {
		rows[0] = append(rows[0], bold.paint(cell))
	}
	for i, row := range t.rows {
		for _, cell := range row {
			rows[i+1] = append(rows[i+1], trendColor(stats.Verdict(cell)).paint(cell))
		}
	}
	return rows
}

// difference writes why a case could not be compared, or else its two answers if its sides differ.
func (t *terminal) difference(doc *result.Test, c result.Case) {
	title := fullTitle(doc, c)
	switch {
	case c.Before == nil || c.Status == result.StatusErrored:
		t.caseDetails(c, title)
		return
	case c.Before.Status == result.StatusErrored:
		t.line("%s %s at %s", red.paint("errored"), bold.paint(title), doc.Against.Ref)
		t.block("  ", c.Before.Message)
	case c.Before.Answers != nil:
		t.line("%s", bold.paint(title))
		for _, a := range c.Assertions {
			if was := c.Before.Assertions[a.ID]; was.Hits != a.Rate().Hits {
				t.line("  %s: %s", a.ID, countsOf(was, a.Rate()))
			}
		}
		t.answer("an answer at "+doc.Against.Ref, c.Before.Answers.Before)
		t.answer("an answer now", c.Before.Answers.After)
	case c.Status == result.StatusFailed:
		t.caseDetails(c, title+", on both sides")
		return
	case len(c.Findings) > 0:
		t.line("%s", bold.paint(title))
	default:
		return
	}
	for _, finding := range c.Findings {
		t.finding(finding)
	}
	t.line("")
}

func (t *terminal) answer(title, text string) {
	const longest = 1000
	t.line("  %s", dim.paint(title+":"))
	t.block("    ", source.Shorten(strings.TrimSpace(text), longest))
}
