package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Options say what to compare.
type Options struct {
	Selection
	// Snapshots, if set, names the earlier and the later snapshot, each by its number or its time.
	Snapshots []string
	// Gate has the rules judge the held-out cases too.
	Gate bool
}

// Compare sets what is known of the skill as it was last checked against the last different one.
// If it was never different, it sets the last snapshot against the one before.
func Compare(ctx context.Context, cfg *config.Config, set *evalset.Set, options Options) (*result.Compare, error) {
	settings, err := paramsOf(set)
	if err != nil {
		return nil, err
	}
	var all, chosen []*series
	if options.Snapshots != nil {
		chosen, err = between(set, options.Snapshots[0], options.Snapshots[1])
	} else if all, err = read(set, options.Selection, settings); err == nil {
		chosen, err = choose(set, all, options)
	}
	if err != nil {
		return nil, err
	}
	for _, scope := range []engine.Scope{EditScope, ComparisonScope} {
		if err := set.Policy.Prepare(ctx, scope.Name, set.At().Path); err != nil {
			return nil, err
		}
	}
	doc := &result.Compare{Version: result.Version, Command: "compare", Skill: set.Name}
	for _, runs := range chosen {
		d := runs.diff(ctx, set, settings)
		d.Gate = options.Gate && (runs.last().Command == chosen[0].last().Command || runs.failsHeldOutLive())
		if d.Gate || options.Snapshots == nil {
			d.Outdated, err = outdated(ctx, cfg, set, d.after)
			if err != nil {
				return nil, err
			}
		}
		doc.Comparisons = append(doc.Comparisons, d.result(ctx))
	}
	first := &doc.Comparisons[0]
	first.NotCompared = append(first.NotCompared, withoutEarlier(all, chosen)...)
	return doc, nil
}

// withoutEarlier returns a check for each model of the last command that has nothing to be compared with.
func withoutEarlier(all, chosen []*series) (checks []result.Check) {
	if all == nil {
		return nil
	}
	for _, s := range ofLastCommand(all) {
		if !slices.Contains(chosen, s) && len(s.all()) == 1 {
			checks = append(checks, result.Check{ID: label(s.last()), Message: "it has no earlier snapshot"})
		}
	}
	return checks
}

// choose returns the series to compare, each of at least two snapshots: those of the last
// command, and then each other that spans the last edit.
func choose(set *evalset.Set, all []*series, options Options) ([]*series, error) {
	isOfLastSkill := func(s *series) bool { return s.last().HasSkillOf(all[0].last()) }
	chosen := ofLastCommand(all)
	others := slices.DeleteFunc(slices.Clone(all), func(s *series) bool {
		return slices.Contains(chosen, s) || s.earlier == nil || !isOfLastSkill(s) || isRecordedSince(s.last(), chosen[0].last())
	})
	if len(others) > 0 && !options.Gate && !isOfLastSkill(chosen[0]) {
		return others, nil
	}
	comparable := slices.DeleteFunc(slices.Clone(chosen), func(s *series) bool { return len(s.all()) < 2 })
	if len(comparable)+len(others) == 0 {
		return nil, fmt.Errorf("%s has only one snapshot of %s, and comparing takes two; "+
			"do the same after an edit, or choose others with --command, --agent or --model",
			set.File(history.RunsFile), label(chosen[0].last()))
	}
	if len(comparable) == 0 {
		comparable = ofLastCommand(others) // They come first, since the gate judges the first command.
		others = slices.DeleteFunc(others, func(s *series) bool { return slices.Contains(comparable, s) })
	}
	compared := slices.Concat(comparable, others)
	if !options.Gate {
		return compared, nil
	}
	for _, s := range all {
		hasFailure := slices.ContainsFunc(s.last().Cases, failsHeldOut) || s.failsHeldOutLive()
		if hasFailure && isOfLastSkill(s) && !slices.Contains(compared, s) {
			return nil, fmt.Errorf("a held-out case failed or errored in or before snapshot %d, of %s, "+
				"and there is no such snapshot from before the edit; "+
				"mend the case, or choose others with --command, --agent or --model", s.last().Number, label(s.last()))
		}
	}
	return compared, nil
}

// isRecordedSince reports whether a snapshot has a stale case, with one recording, that a later one has checked.
func isRecordedSince(older, newer *history.Snapshot) bool {
	return slices.ContainsFunc(older.Cases, func(c history.Case) bool {
		now := newer.Case(c.Name)
		isFurtherRecording := func(other history.Case) bool { return strings.HasPrefix(other.Name, c.Name+" (") }
		return c.Status == history.Stale && now != nil && now.Ran() && !slices.ContainsFunc(older.Cases, isFurtherRecording)
	})
}

func failsHeldOut(c history.Case) bool {
	return c.Split == cases.HeldOut && (c.Status == result.StatusFailed || c.Status == result.StatusErrored)
}

// failsHeldOutLive reports whether an agent failed a held-out case on the present skill. A later
// command that only reads a recording cannot undo that.
func (s *series) failsHeldOutLive() bool {
	return slices.ContainsFunc(newSide(s.present, ifStillTrue).cases, func(e *evidence) bool {
		return e.Split == cases.HeldOut && (e.isFlaky || e.from.Mode == runner.Live && e.Status == result.StatusFailed)
	})
}

func between(set *evalset.Set, earlier, later string) ([]*series, error) {
	before, err := named(set, earlier)
	if err != nil {
		return nil, err
	}
	after, err := named(set, later)
	if err != nil {
		return nil, err
	}
	if !before.Like(after) {
		return nil, fmt.Errorf("snapshot %d is of %s and snapshot %d of %s, so they check different things",
			before.Number, label(before), after.Number, label(after))
	}
	return []*series{{present: []*history.Snapshot{after}, earlier: []*history.Snapshot{before}}}, nil
}

func (s *series) diff(ctx context.Context, set *evalset.Set, settings params) *diff {
	lastStep := func() *diff {
		return newDiff(ctx, set, settings, newSide(s.present[1:], always), newSide(s.present[:1], always))
	}
	if s.earlier == nil {
		return lastStep()
	}
	d := newDiff(ctx, set, settings, newSide(s.earlier, always), newSide(s.present, ifStillTrue))
	if len(s.present) > 1 {
		d.includeLastStep(lastStep())
	}
	return d
}

// result has the rules judge the diff.
func (d *diff) result(ctx context.Context) result.Comparison {
	d.tally()
	var checked engine.Result
	for _, o := range d.objections {
		checked.Add(o.checked)
	}
	subject := d.set.Subject(ComparisonScope, ComparisonFacts{d.Comparison})
	verdict := d.set.Policy.Check(ctx, subject)
	for i, f := range verdict.Findings {
		if f.At.Path == subject.At.Path {
			verdict.Findings[i].At = source.Top(d.set.File(history.RunsFile))
		}
	}
	checked.Add(verdict)

	c := result.Comparison{
		Before: recorded(d.before.Snapshot), After: recorded(d.after.Snapshot), Trend: d.trend(), SameSkill: d.SameSkill,
		NewlyFailing: d.NewlyFailing, NewlyPassing: d.NewlyPassing, StillFailing: d.StillFailing, NotCompared: d.notCompared,
		Inconclusive: d.Inconclusive, MoreRuns: d.MoreRuns, Flaky: d.Flaky, Checks: result.NewChecks(checked),
	}
	for _, split := range []result.Split{d.Train, d.HeldOut} {
		if split.Cases > 0 {
			c.Splits = append(c.Splits, split)
		}
	}
	if d.Gate {
		c.Gate = result.StatusFailed
		if c.ExitCode(false) == result.ExitPassed {
			c.Gate = result.StatusPassed
		}
	}
	return c
}

func (d *diff) trend() stats.Verdict {
	switch {
	case len(d.NewlyFailing) > 0:
		return stats.Regressed
	case len(d.objections) > 0, len(d.Errored) > 0, slices.Contains(d.Outdated, theSkill):
		return stats.Inconclusive
	case len(d.NewlyPassing) > 0:
		return stats.Improved
	case len(d.Inconclusive) > 0, len(d.Flaky) > 0, d.isUndecided, d.isPartial && !d.SameSkill:
		return stats.Inconclusive
	}
	return stats.Unchanged
}

func recorded(s *history.Snapshot) result.Recorded {
	return result.Recorded{
		Number: s.Number, Command: s.Command, Agent: s.Agent, Model: s.Model, RecordedAt: s.RecordedAt,
		Errors: s.Count(history.Error), Warnings: s.Count(history.Warn),
	}
}
