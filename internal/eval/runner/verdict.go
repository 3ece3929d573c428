package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// verdict returns the outcome of a trial, whatever its evidence is.
func (s *session) verdict(ctx context.Context, t *trial) result.Case {
	c := result.Case{
		Name: t.Name, Skill: t.suite.name, Folder: t.suite.root, Path: t.Path, Line: t.Line,
		Split: t.Split, Agent: t.agent, Model: t.model,
		Status: result.StatusErrored, Assertions: []result.Assertion{}, Checks: result.Checks{Findings: []result.Finding{}},
	}
	if t.onArtifacts {
		c.Artifacts = t.Artifacts
	}
	if len(t.done()) > 0 {
		s.judge(ctx, t, &c)
	} else if t.recording != nil && s.Mode != Live {
		c.Model = cmp.Or(c.Model, s.modelOf(t.recording))
	}

	switch err := cmp.Or(t.err, t.worst().err); {
	case errors.Is(err, errNoRecording):
		c.Message, c.Remedy = err.Error(), t.remedy()
		if s.skipsUnrecorded {
			c.Status = result.StatusSkipped
		}
	case err != nil:
		c.Status, c.Message = result.StatusErrored, err.Error()
	case len(t.changes) > 0:
		c.Message, c.Remedy = "since it was recorded, "+source.Some(t.changes, 5), t.remedy()
		// Under --allow-stale the assertions were still evaluated, and a failure stands.
		if t.attempts == nil || c.Status == result.StatusPassed {
			c.Status = result.StatusStale
		}
	}
	c.Passed = c.Status == result.StatusPassed

	switch {
	case t.control == nil:
	case s.Against != "":
		c.Before = s.before(ctx, t)
	default:
		c.Without = s.without(ctx, t)
	}
	return c
}

// judge fills in what follows from the runs of a trial, of which at least one took place.
func (s *session) judge(ctx context.Context, t *trial, c *result.Case) {
	shown, runs := t.worstOf(t.done()), t.runs(s.Mode)
	c.Status, c.Trace, c.Assertions = t.statusOf(shown), shown.trace, t.outcomesOf(shown)
	c.Model, c.Duration, c.Metrics = runs.Model, runs.Duration.Rounded(), runs.metrics()
	for _, q := range runs.Questions {
		c.Questions = append(c.Questions, result.Question{ID: q.ID, Text: q.Text})
	}
	if len(t.attempts) > 1 {
		c.Repeats = &result.Repeats{PassRate: t.passRate(), Tokens: runs.Tokens, Rounds: runs.Rounds}
	}
	if t.MinScore < 1 {
		c.Score = new(t.scoreOf(shown))
	}

	facts := Facts{Case: t.Case, Run: runs}
	if baseline := t.baseline(shown.trace); baseline != nil {
		facts.Baseline, c.Baseline = *baseline, &baseline.Metrics
	}
	checked := t.checkAllRuns(ctx, facts)
	for i, f := range checked.Findings {
		isAllowedFor := slices.ContainsFunc(t.attempts, func(a *attempt) bool { return slices.Contains(a.broken, f.Rule) })
		if isAllowedFor && c.Status == result.StatusPassed {
			checked.Findings[i].Severity = engine.Info
		}
	}
	c.Checks = result.NewChecks(checked)
	c.Regression = result.NewRegression(*c)
	c.Regression.Detected = slices.ContainsFunc(checked.Findings, t.suite.isRegression)
	if len(c.Faults) > 0 {
		c.Status = result.StatusErrored
	} else if c.Count(engine.Error) > 0 && c.Status == result.StatusPassed {
		c.Status = result.StatusFailed
	}
}

// outcomesOf returns what one run showed of each assertion, placed where the case's file has it now,
// with its rate over all runs. A miss that the case's score allows for is only information.
func (t *trial) outcomesOf(shown *attempt) []result.Assertion {
	isPassed := t.statusOf(shown) == result.StatusPassed
	outcomes := make([]result.Assertion, len(shown.assertions))
	for i, f := range shown.assertions {
		findings := slices.Clone(f.findings)
		for j := range findings {
			if findings[j].At.Path == f.at.Path && findings[j].At.Line == f.at.Line {
				findings[j].At = t.bound[i].Span
			}
			if isPassed && findings[j].Severity == engine.Error {
				findings[j].Severity = engine.Info
			}
		}
		outcomes[i] = f.Assertion
		outcomes[i].Line = t.bound[i].Line
		outcomes[i].Findings = result.NewChecks(engine.Result{Findings: findings}).Findings
		if len(t.attempts) > 1 {
			outcomes[i].PassRate = new(t.rateOfAssertion(i))
		}
	}
	return outcomes
}

func (t *trial) rateOfAssertion(i int) stats.Rate {
	var rate stats.Rate
	for _, a := range t.done() {
		if i < len(a.assertions) { // An interrupted run has fewer.
			rate = rate.Add(a.assertions[i].Rate())
		}
	}
	return rate
}

// checkRuns evaluates the rules on runs.
func (t *trial) checkRuns(ctx context.Context, facts Facts) engine.Result {
	return t.suite.policy.Check(ctx, engine.Subject{Scope: Scope.Name, Facts: facts, At: t.Span, Only: t.isHeldTo})
}

// isHeldTo reports whether a rule on runs applies. A user's rule is about an agent's run, which artifacts are not.
func (t *trial) isHeldTo(rule *engine.Rule) bool { return rule.Builtin || !t.onArtifacts }

// findingsBesideBaseline drops those of the rules that read the baseline.
func (t *trial) findingsBesideBaseline(checked engine.Result) []engine.Finding {
	return slices.DeleteFunc(checked.Findings, func(f engine.Finding) bool { return t.suite.readsBaseline(f.Rule) })
}

// failsAsAWhole reports whether a trial ends the command in failure although its runs pass, whatever its
// baseline is: a rule on runs could not be checked, or something warns under --strict.
func (s *session) failsAsAWhole(ctx context.Context, t *trial) bool {
	checked := t.checkAllRuns(ctx, Facts{Case: t.Case, Run: t.runs(s.Mode)})
	if slices.ContainsFunc(checked.Faults, func(f engine.Fault) bool { return !t.suite.readsBaseline(f.Rule) }) {
		return true
	}
	isWarning := func(f engine.Finding) bool { return f.Severity == engine.Warning }
	isDraft := s.GenerateAssertions && len(t.bound) == 0 // It is warned of, until it gets its assertions with its baseline.
	warns := !isDraft && slices.ContainsFunc(t.findingsBesideBaseline(checked), isWarning)
	for i, outcome := range t.worst().assertions {
		warns = warns || outcome.Status == result.StatusWarned && !t.bound[i].goesByBaseline()
	}
	return s.Strict && warns
}

// brokenBy returns the rules that find an error in one run, whatever its baseline is.
func (s *session) brokenBy(ctx context.Context, t *trial, a *attempt) (rules []string) {
	if a.err != nil {
		return nil
	}
	for _, f := range t.findingsBesideBaseline(t.checkRuns(ctx, Facts{Case: t.Case, Run: t.runsOf(s.Mode, a)})) {
		if f.Severity == engine.Error {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// isRegression reports whether a finding is a warning or an error of a rule that reads the baseline.
func (st *suite) isRegression(f engine.Finding) bool {
	comparesNothing := f.Rule == packName+"/unmeasured"
	return !f.Severity.Below(engine.Warning) && st.readsBaseline(f.Rule) && !comparesNothing
}

func (st *suite) readsBaseline(ruleID string) bool {
	return st.policy.RuleReads(st.policy.Rule(ruleID), "baseline")
}

func (r Runs) metrics() result.Metrics {
	return result.Metrics{Tokens: r.Tokens.Rounded(), Rounds: r.Rounds.Rounded(), AskUserCount: r.AskUserCount.Rounded()}
}
