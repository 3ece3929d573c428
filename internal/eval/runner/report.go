package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// regressionPack holds the rules whose warnings mean that a run is worse than its baseline.
const regressionPack = "regression"

func (s *session) report(ctx context.Context, suites []*suite, trials []*trial) (*result.Test, error) {
	tests, err := parallel.Map(ctx, 0, trials, func(t *trial) result.Case { return s.verdict(ctx, t) })
	if err != nil {
		return nil, err
	}
	doc := &result.Test{
		Version: result.Version, Command: "test", SkillName: strings.Join(s.Targets, " "), Mode: s.Mode, AllowStale: s.AllowStale,
		Tests: append([]result.Case{}, tests...), Warnings: sorted(s.warnings), Notes: sorted(s.notes), Written: sorted(s.written),
		Changed: s.Subset.Changed, Shard: s.shard,
	}
	for _, problem := range s.unsearched {
		doc.Tests = append(doc.Tests, result.Case{
			Name: "its cases", Skill: problem.Path, Path: problem.Path, Line: 1, Status: result.StatusErrored, Message: problem.Message,
			Assertions: []result.Assertion{}, Checks: result.Checks{Findings: []result.Finding{}},
		})
	}
	if len(suites) == 1 {
		doc.SkillName = suites[0].name
	}
	doc.Judge, err = spending(ctx, suites)
	doc.Summary.Duration = int(time.Since(s.started).Milliseconds())
	doc.Summarize(s.Strict)
	return doc, err
}

// sorted returns each item once, in an order that does not depend on which run ended first.
func sorted(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// verdict returns the outcome of a trial.
func (s *session) verdict(ctx context.Context, t *trial) result.Case {
	c := result.Case{
		Name: t.Name, Skill: t.suite.name, Path: t.Path, Line: t.Line, Split: t.Split, Agent: t.agent, Model: t.model,
		Status: result.StatusErrored, Assertions: []result.Assertion{}, Checks: result.Checks{Findings: []result.Finding{}},
	}
	if slices.ContainsFunc(t.attempts, func(a *attempt) bool { return a.err == nil }) {
		s.judge(ctx, t, &c)
	} else if t.recording != nil && s.Mode != Live {
		if trace, err := t.recording.Trace(s.cfg.Project); err == nil {
			c.Model = cmp.Or(c.Model, trace.Model)
		}
	}
	if err := cmp.Or(t.err, t.worst().err); err != nil {
		if c.Status, c.Message = result.StatusErrored, err.Error(); errors.Is(err, errNoRecording) {
			c.Remedy = t.remedy()
		}
	} else if len(t.changes) > 0 {
		// Under --allow-stale the assertions were still evaluated, and a failure stands.
		if c.Message, c.Remedy = "since it was recorded, "+source.Some(t.changes, 5), t.remedy(); t.attempts == nil || c.Status == result.StatusPassed {
			c.Status = result.StatusStale
		}
	}
	if t.control != nil {
		c.Without = s.without(ctx, t)
	}
	c.Passed = c.Status == result.StatusPassed
	return c
}

// judge fills in what follows from the runs of a trial, of which at least one took place.
func (s *session) judge(ctx context.Context, t *trial, c *result.Case) {
	done := t.done()
	shown, runs := worst(done), t.runs(s.Mode)
	c.Status, c.Trace, c.Assertions, c.Model, c.Duration = shown.status(), shown.trace, shown.assertions, runs.Model, runs.Duration.Rounded()
	c.Metrics = result.Metrics{Tokens: runs.Tokens.Rounded(), Rounds: runs.Rounds.Rounded(), AskUserCount: runs.AskUserCount.Rounded()}
	for _, q := range runs.Questions {
		c.Questions = append(c.Questions, result.Question{ID: q.ID, Text: q.Text})
	}

	facts := Facts{Case: t.Case, Run: runs}
	if b := t.baseline(shown.trace); b != nil {
		facts.Baseline, c.Baseline = *b, &result.Metrics{Tokens: b.Tokens, Rounds: b.Rounds, AskUserCount: b.AskUserCount}
	}
	check := func(facts Facts) engine.Result {
		return t.suite.policy.Check(ctx, engine.Subject{Scope: Scope.Name, Facts: facts, At: t.Span})
	}
	checked := check(facts)
	c.Checks, c.Regression = result.NewChecks(checked), result.NewRegression(*c)
	c.Regression.Detected = slices.ContainsFunc(checked.Findings, func(f engine.Finding) bool {
		return strings.HasPrefix(f.Rule, regressionPack+"/") && !f.Severity.Below(engine.Warning)
	})
	if len(c.Faults) > 0 {
		c.Status = result.StatusErrored
	} else if c.Count(engine.Error) > 0 && c.Status == result.StatusPassed {
		c.Status = result.StatusFailed
	}

	if len(t.attempts) > 1 {
		passed, judged := 0, 0
		for _, a := range done {
			if a.status() != result.StatusErrored {
				judged++
			}
			// A rule can fail a single run too, such as one that was cut short.
			alone := Facts{Case: t.Case, Run: t.runsOf(s.Mode, a)}
			if a.status() == result.StatusPassed && result.NewChecks(check(alone)).Count(engine.Error) == 0 {
				passed++
			}
		}
		c.Repeats = &result.Repeats{PassRate: stats.NewRate(passed, judged), Tokens: runs.Tokens, Rounds: runs.Rounds}
	}
}
