package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// ablation sets each case beside its runs without the skill, if there were any.
func (t *terminal) ablation(doc *result.Test) {
	tests := slices.DeleteFunc(slices.Clone(doc.Tests), func(c result.Case) bool { return c.Without == nil })
	if len(tests) == 0 {
		return
	}
	arm := func(status string, rate stats.Rate, metrics result.Metrics) []painted {
		text := status
		if rate.Trials > 1 {
			text += " " + rateText(rate)
		}
		return []painted{statusColor(status).paint(text), dim.paint(caseCost(result.Case{Metrics: metrics}))}
	}
	rows := [][]painted{{{}, bold.paint("with the skill"), {}, bold.paint("without"), {}}}
	for i, c := range tests {
		tests[i].Name = fullTitle(doc, c)
		rows = append(rows, slices.Concat([]painted{plain.paint(tests[i].Name)},
			arm(c.Status, c.PassRate(), c.Metrics), arm(c.Without.Status, c.Without.PassRate, c.Without.Metrics)))
	}
	t.table("  ", rows)
	t.line("")
	for _, c := range tests {
		if c.Without.Status == result.StatusErrored {
			t.line("%s %s without the skill", red.paint("errored"), bold.paint(c.Name))
			t.block("  ", c.Without.Message)
		}
		if len(c.Without.EitherWay) > 0 {
			t.line("%s %s: %s", yellow.paint("passes either way"), c.Name, strings.Join(c.Without.EitherWay, ", "))
		}
	}
	if a := doc.Ablation; a != nil {
		unknown := new("unknown")
		t.line("With the skill: %s, passing %s against %s without", bold.paint(a.Verdict), rateText(a.With), rateText(a.Without))
		if a.MoreRuns > 0 {
			t.line("%s.", luckOf(a.MoreRuns))
		}
		t.line("Its cost: tokens %s, rounds %s", *cmp.Or(a.TokensChange, unknown), *cmp.Or(signed(a.RoundsChange), unknown))
	}
	t.line("")
}
