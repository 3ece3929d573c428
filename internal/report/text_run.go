package report

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) run(doc *result.Run) {
	t.checks(doc.Checks)
	t.baseline(doc.Baseline)
	var rows [][]painted
	for _, c := range doc.Cases {
		rows = append(rows, []painted{statusColor(c.Status).paint(c.Status), plain.paint(c.Name), dim.paint(c.Split)})
	}
	if t.table("  ", rows); len(rows) > 0 {
		t.line("")
	}
	verdict := green.paint("PASSED")
	if doc.ExitCode(t.style.Strict) != result.ExitPassed {
		verdict = red.paint("FAILED")
	}
	t.line("%s %s: %s", bold.paint(doc.Skill), verdict, runTally(doc))
	if skipped := casesWith(doc, "skipped"); skipped > 0 {
		t.line("%s", dim.paint("A skipped case was not checked: it needs an assertion, and artifacts or a recording from skillcheck test --record."))
	}
	if doc.History != "" {
		t.line("%s", dim.paint("recorded in "+doc.History))
	}
}

func casesWith(doc *result.Run, status string) (n int) {
	for _, c := range doc.Cases {
		if c.Status == status {
			n++
		}
	}
	return n
}

func runTally(doc *result.Run) string {
	tally, _ := tallyOf(doc.Checks)
	return strings.Join([]string{
		tally, fmt.Sprintf("%d of %s passed", casesWith(doc, result.StatusPassed), count(len(doc.Cases), "case")),
		count(doc.Prompts, "labelled prompt") + skippedTally(doc.Skipped),
	}, "; ")
}
