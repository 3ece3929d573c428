package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/sdk"
)

// checkAllRuns is [trial.checkRuns] for facts on all of the trial's runs, with a fault for each rule that is in doubt.
func (t *trial) checkAllRuns(ctx context.Context, facts Facts) engine.Result {
	checked := t.checkRuns(ctx, facts)
	checked.Faults = append(checked.Faults, t.doubts(ctx, facts, checked)...)
	return checked
}

// doubts returns a fault for each of a user's rules on runs that found nothing, and might have if the
// runs were known whole. The built-in rules see to that themselves.
func (t *trial) doubts(ctx context.Context, facts Facts, checked engine.Result) (faults []engine.Fault) {
	policy := t.suite.policy
	silent := slices.DeleteFunc(slices.Clone(policy.RulesOn(Scope.Name, t.Path)), func(rule *engine.Rule) bool {
		return rule.Builtin || !t.isHeldTo(rule) || hasFindingOf(checked, rule)
	})
	if len(silent) == 0 {
		return nil
	}
	cutOff := lacking(t.done(), sdk.PartAnswer)
	gaps := gapsInRuns(facts.Run, cutOff)
	facts.Run = facts.Run.atTheirWorst(cutOff != "")
	isSilent := func(rule *engine.Rule) bool { return slices.Contains(silent, rule) }
	atWorst := policy.Check(ctx, engine.Subject{Scope: Scope.Name, Facts: facts, At: t.Span, Only: isSilent})
	for _, rule := range silent {
		cause := ""
		if i := slices.IndexFunc(gaps, func(g gap) bool { return policy.RestsOn(rule, g.fact, g.name) }); i >= 0 {
			cause = gaps[i].cause
		} else if hasFindingOf(atWorst, rule) {
			cause = cmp.Or(lacking(t.done(), sdk.PartCost), cutOff, "the run does not show a figure that the rule limits; have the agent print a transcript")
		}
		if cause != "" {
			faults = append(faults, engine.Fault{Rule: rule.ID, Subject: t.Path, Err: errors.New(cause)})
		}
	}
	return faults
}

func hasFindingOf(checked engine.Result, rule *engine.Rule) bool {
	return slices.ContainsFunc(checked.Findings, func(f engine.Finding) bool { return f.Rule == rule.ID })
}

// lacking returns why a part of one of some runs, each of which has a trace, may be missing, or "".
func lacking(attempts []*attempt, part string) (cause string) {
	for _, a := range attempts {
		cause = cmp.Or(cause, transcript.Lacking(a.trace, part))
	}
	return cause
}

// gapsInRuns returns what the texts of some runs lack. cutOff, if set, says why their ends may be missing.
func gapsInRuns(runs Runs, cutOff string) (gaps []gap) {
	if cutOff != "" {
		gaps = []gap{{field: fieldOf[Runs]("questions"), cause: cutOff}, {field: fieldOf[Runs]("errors"), cause: cutOff}}
	}
	add := func(f field, what, text string) {
		if redact.IsMarked(text) {
			gaps = append(gaps, gap{field: f, cause: "a rule on runs sees a part of " + what + " redacted; check that with an assertion"})
		}
	}
	for _, q := range runs.Questions {
		add(fieldOf[Asked]("text"), "a question", q.Text)
	}
	for _, text := range runs.Errors {
		add(fieldOf[Runs]("errors"), "an error", text)
	}
	for _, call := range runs.Unanswered {
		add(fieldOf[sdk.CommandCall]("args"), "a command's arguments", call.Args)
	}
	return gaps
}

// atTheirWorst returns the runs with a figure beyond any limit in the place of each that is not known.
func (r Runs) atTheirWorst(isCutOff bool) Runs {
	const huge = 1e12
	for _, figure := range []*stats.Sample{&r.Tokens, &r.Rounds, &r.Duration, &r.AskUserCount} {
		if !figure.Known || isCutOff && figure == &r.AskUserCount {
			figure.Mean, figure.Low, figure.High = huge, huge, huge
		}
	}
	return r
}
