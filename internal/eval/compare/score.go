package compare

import (
	"math"

	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// dilutions returns an edit for each assertion that is missed and has lost some of its share of a case's
// score, to other weights or to new assertions. It returns none if the later runs would
// have passed by the earlier shares too. The earlier assertions are given by the ids of the later.
func (d *diff) dilutions(was, now *evidence, earlier map[string]*history.Assertion) (edits []Edit) {
	if was.MinScore == 0 || now.MinScore == 0 || now.Passes == 0 {
		return nil
	}
	hasRisen := stats.Pair{Before: was.Rate(), After: now.Rate()}.Lean() > 0
	missed := 0.0
	for _, a := range now.Assertions {
		old := earlier[a.ID]
		if old == nil || !a.HasMiss() {
			continue
		}
		before, after := was.shareOf(old), now.shareOf(&a)
		missed += before
		if after < before-rounding {
			edits = append(edits, Edit{
				Span: d.at(now.Path, a.Line), Kind: "assertion", ID: history.CheckID(now.Name, a.ID), Split: was.Split,
				Changes: []ValueChange{{"scoreShare", rounded(before), rounded(after)}}, Hid: hasRisen,
			})
		}
	}
	if 1-missed >= was.MinScore-rounding {
		return nil
	}
	return edits
}

// rounding is the most by which two shares differ that are meant to be equal.
const rounding = 1e-9

// shareOf returns the part of the case's score that one of its assertions has.
func (e *evidence) shareOf(a *history.Assertion) float64 {
	total := 0.0
	for _, other := range e.Assertions {
		total += other.Weight()
	}
	return a.Weight() / max(total, rounding)
}

func rounded(share float64) float64 { return math.Round(share*1e4) / 1e4 }
