package compare

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Compare sets the last run against the one before it with the same command,
// agent and model. With gate, the rules also judge the held-out cases.
func Compare(ctx context.Context, set *evalset.Set, selection Selection, gate bool) (*result.Compare, error) {
	all, _, err := recent(set, selection)
	if err != nil {
		return nil, err
	}
	for _, scope := range []engine.Scope{EditScope, ComparisonScope} {
		if err := set.Policy.Prepare(ctx, scope.Name, set.At().Path); err != nil {
			return nil, err
		}
	}
	doc := &result.Compare{Version: result.Version, Command: "compare", Skill: set.Name}
	for _, runs := range all {
		last := runs[0]
		if len(runs) < 2 {
			return nil, fmt.Errorf("%s has only one snapshot of %s, and comparing takes two; do the same again, or choose others with --command, --agent or --model",
				set.File(history.RunsFile), label(last.Command, last.Agent, last.Model))
		}
		d := newDiff(set, runs, func(facts EditFacts) engine.Result { return set.Policy.Check(ctx, set.Subject(EditScope, facts)) })
		d.compare()
		if d.Gate = gate; gate {
			if d.Outdated, err = outdated(set, last); err != nil {
				return nil, err
			}
		}
		subject := set.Subject(ComparisonScope, ComparisonFacts{d.Comparison})
		verdict := set.Policy.Check(ctx, subject)
		for i, f := range verdict.Findings {
			if f.At.Path == subject.At.Path {
				verdict.Findings[i].At = source.Top(set.File(history.RunsFile))
			}
		}
		doc.Comparisons = append(doc.Comparisons, d.result(verdict))
	}
	return doc, nil
}

func (d *diff) result(verdict engine.Result) result.Comparison {
	edited := len(d.checked.Findings) > 0
	d.checked.Add(verdict)
	c := result.Comparison{
		Before: recorded(d.runs[1]), After: recorded(d.runs[0]), Trend: result.Unchanged, Checks: result.NewChecks(d.checked),
		NewlyFailing: d.NewlyFailing, NewlyPassing: d.NewlyPassing, StillFailing: d.StillFailing, NotCompared: d.notCompared,
	}
	switch {
	case len(d.NewlyFailing) > 0:
		c.Trend = result.Regressed
	case edited || len(d.Errored) > 0:
		c.Trend = result.Inconclusive
	case len(d.NewlyPassing) > 0:
		c.Trend = result.Improved
	}
	for _, split := range []result.Split{d.Train, d.HeldOut} {
		if split.Cases > 0 {
			c.Splits = append(c.Splits, split)
		}
	}
	if d.Gate {
		if c.Gate = "passed"; c.ExitCode(false) != result.ExitPassed {
			c.Gate = "failed"
		}
	}
	return c
}

// outdated names what is no longer as the last run saw it.
func outdated(set *evalset.Set, last *history.Snapshot) (what []string, err error) {
	all, err := set.Cases()
	if err != nil {
		return nil, err
	}
	if present := set.Fingerprint(all); present == "" || present != last.SkillFingerprint {
		what = append(what, "the skill")
	}
	var present []history.Case
	for _, c := range all {
		present = append(present, history.NewCase(c, ""))
	}
	if !slices.Equal(heldOutIn(present), heldOutIn(last.Cases)) {
		what = append(what, "the held-out cases")
	}
	return what, nil
}

// heldOutIn returns a fingerprint of each held-out case, whatever their order.
func heldOutIn(all []history.Case) (fingerprints []string) {
	for _, c := range all {
		if c.Split != cases.HeldOut {
			continue
		}
		parts := slices.Collect(maps.Values(c.Fingerprints))
		for _, a := range c.Assertions {
			parts = append(parts, a.Fingerprint())
		}
		slices.Sort(parts)
		fingerprints = append(fingerprints, history.Fingerprint(parts...))
	}
	slices.Sort(fingerprints)
	return fingerprints
}
