package report

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) judging(doc *result.Judging) {
	if doc.Command == "judge-record" && doc.History == "" {
		t.checks(doc.Checks)
		t.line("%s", red.paint("The report was not recorded."))
		return
	}
	t.line("%s %s", bold.paint(doc.Skill+": "+judgingTally(doc)), dim.paint(strings.TrimSpace(doc.JudgedAt+" "+doc.JudgeID)))
	t.line("")
	var rows [][]painted
	for _, s := range doc.Scores {
		row := []painted{
			plain.paint(s.Dimension), plain.paint(markText(s.Score, s.Spread)),
			dim.paint(fmt.Sprintf("weight %g", s.Weight)), dim.paint(s.Name),
		}
		if doc.Previous != nil {
			row[1] = markChange(s)
		}
		rows = append(rows, row)
	}
	t.table("  ", rows)
	t.line("")
	if doc.Judge != nil {
		for _, s := range doc.Scores {
			if s.Score != nil {
				t.line("  %s %s", cyan.paint(s.Dimension+":"), s.Evidence)
			}
		}
		t.line("")
	}
	t.checks(doc.Checks)
	if doc.Previous == nil {
		t.block("", doc.Summary)
	}
	if doc.History != "" {
		t.line("%s", dim.paint(fmt.Sprintf("recorded in %s (%s)", doc.History, count(doc.Reports, "report"))))
	}
	t.line("%s", dim.paint("A rubric catches gross decline, not fine differences, and scores vary from one judging to the next."))
}

func judgingTally(doc *result.Judging) string {
	if p := doc.Previous; p != nil {
		return fmt.Sprintf("%g → %g out of 100, %s", p.Before, p.After, p.Trend)
	}
	return withSpread(fmt.Sprintf("%g/100", doc.Total), doc.Spread)
}

func withSpread(text string, spread float64) string {
	if spread > 0 {
		return fmt.Sprintf("%s (spread %.3g)", text, spread)
	}
	return text
}

func markText(mark *float64, spread float64) string {
	if mark == nil {
		return "unmeasured"
	}
	return withSpread(fmt.Sprintf("%.3g/10", *mark), spread)
}

func markChange(s result.JudgeScore) painted {
	if s.Score == nil || s.Before == nil {
		return dim.paint(markText(s.Before, 0) + " → " + markText(s.Score, 0))
	}
	rise := *s.Score - *s.Before
	if rise == 0 {
		return plain.paint(fmt.Sprintf("%.3g", *s.Score))
	}
	tone := green
	if rise < 0 {
		tone = red
	}
	return tone.paint(fmt.Sprintf("%.3g → %.3g (%+.3g)", *s.Before, *s.Score, rise))
}
