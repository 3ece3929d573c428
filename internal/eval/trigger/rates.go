package trigger

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// rates returns the rates of all cases, and then of each split if any case is held out.
func rates(cases []*Case) []result.TriggerRates {
	parts := map[string][]*Case{"all": cases}
	if slices.ContainsFunc(cases, (*Case).heldOut) {
		parts["train"] = slices.DeleteFunc(slices.Clone(cases), (*Case).heldOut)
		parts["held-out"] = slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return !c.heldOut() })
	}
	var all []result.TriggerRates
	for _, split := range []string{"all", "train", "held-out"} {
		if len(parts[split]) == 0 {
			continue
		}
		var right, wanted, drawn, both int
		for _, c := range parts[split] {
			if c.Predicted == c.ShouldTrigger {
				right++
			}
			if c.ShouldTrigger {
				wanted++
			}
			if c.Predicted {
				drawn++
			}
			if c.Predicted && c.ShouldTrigger {
				both++
			}
		}
		all = append(all, result.TriggerRates{
			Split: split, Accuracy: rateOf(right, len(parts[split])), Precision: rateOf(both, drawn), Recall: rateOf(both, wanted),
		})
	}
	return all
}

// rateOf returns nil for a share of nothing.
func rateOf(hits, trials int) *stats.Rate {
	if trials == 0 {
		return nil
	}
	return new(stats.NewRate(hits, trials))
}

// heldOut knows the names that authors give to the prompts which they do not tune on.
func (c *Case) heldOut() bool {
	return slices.Contains([]string{"held-out", "held_out", "heldout", "holdout", "test", "validation"}, c.Split)
}
