package compare

import (
	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// comparePrompts compares the labelled prompts that both sides have.
func (d *diff) comparePrompts() {
	earlier := byFingerprint(d.before.prompts)
	var changes []change
	for _, now := range d.after.prompts {
		if was, isKnown := earlier[now.Fingerprint]; isKnown {
			changes = append(changes, d.changeOfPrompt(was, now))
		}
	}
	if d.after.Agent == "" && d.after.Model == "" {
		d.compareEstimates(changes)
		return
	}
	for _, c := range changes {
		isSingle := min(c.Before.Trials, c.After.Trials) == 1 && c.Before.IsUnanimous() && c.After.IsUnanimous()
		switch {
		case d.SameSkill:
			d.takeAsChance([]change{c})
		case isSingle:
			d.takeAtFaceValue([]change{c}, false)
		default:
			d.addSample(c, nil)
		}
	}
}

func (d *diff) changeOfPrompt(was, now history.Prompt) change {
	c := change{failedBefore: was.Passes < was.Attempts, failsNow: now.Passes < now.Attempts}
	c.Check = result.Check{
		ID: "prompt:" + now.Name, Severity: string(engine.Warning), Message: "it should not load the skill, and does",
		Split: now.Split, Path: d.set.FromStored(now.Path), Line: now.Line, Before: was.Rate(), After: now.Rate(),
	}
	if now.ShouldTrigger {
		c.Message = "it should load the skill, and does not"
	}
	return c
}

// compareEstimates goes by the number of prompts that come out right, since an estimate is too rough to trust on one.
func (d *diff) compareEstimates(changes []change) {
	var lost, won []result.Check
	for _, c := range changes {
		c.Message += ", by the estimate"
		c.Before, c.After = stats.Rate{}, stats.Rate{}
		switch {
		case c.failsNow && !c.failedBefore:
			lost = append(lost, c.Check)
		case c.failedBefore && !c.failsNow:
			won = append(won, c.Check)
		}
	}
	noise := max(d.settings.NoisePrompts, d.settings.NoiseShare*float64(len(changes)))
	switch gain := float64(len(won) - len(lost)); {
	case gain < -noise:
		d.NewlyFailing = append(d.NewlyFailing, lost...)
	case gain > noise:
		d.NewlyPassing = append(d.NewlyPassing, won...)
		d.Inconclusive = append(d.Inconclusive, lost...)
	default:
		d.Inconclusive = append(d.Inconclusive, lost...)
	}
}
