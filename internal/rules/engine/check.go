package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

// Check evaluates the rules of a subject's scope with the settings for its path.
func (p *Policy) Check(ctx context.Context, subject Subject) Result {
	v := p.viewOf(subject.At.Path)
	steps := append(slices.Clip(p.plan(ctx, subject.Scope, v)), p.planForFiles(ctx, subject, v)...)
	if subject.Only != nil {
		steps = slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return !subject.Only(s.rule) })
	}
	check := func(run *expression.Run, s step) outcome {
		o := evaluate(run, s, func(path string) *change { return p.viewOf(path).severities[s.rule] })
		if len(o.findings) > 0 && v.severity(s.rule) == Off { // It is on only for some files.
			o.findings = slices.DeleteFunc(o.findings, func(f Finding) bool { return p.viewOf(f.At.Path).severity(s.rule) == Off })
		}
		return o
	}
	var outcomes []outcome
	if subject.Concurrent {
		outcomes = make([]outcome, len(steps))
		var running sync.WaitGroup
		for i, s := range steps {
			run := subject.newRun(ctx)
			running.Go(func() { outcomes[i] = check(run, s) })
		}
		running.Wait()
	} else {
		run := subject.newRun(ctx)
		for _, s := range steps {
			if o := check(run, s); len(o.findings) > 0 || o.err != nil {
				outcomes = append(outcomes, o)
			}
		}
	}

	var result Result
	var superseding []outcome
	for _, o := range outcomes {
		if len(o.findings) > 0 && len(o.rule.supersedes) > 0 {
			superseding = append(superseding, o)
		}
		o.addTo(&result, subject)
	}
	p.Overrule(&result)
	for _, o := range superseding {
		o.supersede(&result)
	}
	return result
}

// Overrule drops, from the findings on one subject, those that another of them overrules. [Policy.Check]
// does that itself, so a workflow calls it only after it has added findings from another scope.
func (p *Policy) Overrule(result *Result) {
	result.Findings = slices.DeleteFunc(result.Findings, p.OverruledBy(result.Findings))
}

// OverruledBy returns a test for the findings that some others on their subject overrule.
func (p *Policy) OverruledBy(others []Finding) func(Finding) bool {
	var overruling []*Rule
	isOverruled := func(f Finding) bool {
		return slices.ContainsFunc(overruling, func(rule *Rule) bool { return rule.hides(rule.overrules, f.Rule) })
	}
	for _, rule := range p.rules {
		stands := func(f Finding) bool { return f.Rule == rule.ID && !isOverruled(f) }
		if rule.OverrulesAny() && slices.ContainsFunc(others, stands) {
			overruling = append(overruling, rule)
		}
	}
	return isOverruled
}

// CheckRules evaluates some rules as their packs declare them, whatever severity
// is configured. They are evaluated apart, so none supersedes another.
func (p *Policy) CheckRules(ctx context.Context, subject Subject, rules ...*Rule) Result {
	return p.checkApart(ctx, subject, p.viewOf(subject.At.Path), rules)
}

func (p *Policy) checkApart(ctx context.Context, subject Subject, v *view, rules []*Rule) Result {
	run := subject.newRun(ctx)
	var result Result
	for _, rule := range rules {
		evaluate(run, p.step(ctx, rule, v), nil).addTo(&result, subject)
	}
	return result
}

// CheckExample evaluates a rule or an assertion type on the subject made from
// one of its examples, with the parameters of its own pack and of the example.
func (p *Policy) CheckExample(ctx context.Context, subject Subject, rule *Rule, example Example) (Result, error) {
	v := p.newView(func(_ int, c *change) bool { return c.glob == "" && rule.pack.buildsOn(c.by) })
	v.key = "examples"
	for _, setting := range example.Params {
		params, err := rule.pack.paramsNamed(setting.Name)
		if err != nil {
			return Result{}, err
		}
		for _, param := range params {
			v.params[param], err = override(v.value(param), setting.Value)
			if err != nil {
				return Result{}, mistake(setting.Name, "the parameter %s: %v", param.Name, err)
			}
		}
		v.key += fmt.Sprintf(",%s=%#v", setting.Text, setting.Value)
	}
	if rule.Scope != AssertionScope {
		return p.checkApart(ctx, subject, v, []*Rule{rule}), nil
	}
	assertion, err := p.bind(ctx, rule, example.At, exampleArguments(example))
	if err != nil {
		return Result{}, err
	}
	return assertion.check(ctx, subject, v, nil), nil
}

func (s Subject) newRun(ctx context.Context) *expression.Run {
	run := expression.NewRun(ctx, &s)
	s.bind(run)
	return run
}

// An outcome is what one rule made of one subject.
type outcome struct {
	rule     *Rule
	findings []Finding
	err      error
}

func (o outcome) addTo(result *Result, subject Subject) {
	result.Findings = append(result.Findings, o.findings...)
	if o.err != nil {
		result.Faults = append(result.Faults, Fault{Rule: o.rule.ID, Subject: subject.At.Path, Err: o.err})
	}
}

// supersede drops what other rules made of the same cause. It never hides a
// locked rule, a graver finding, or a fault behind a mere warning.
func (o outcome) supersede(result *Result) {
	if !slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Rule == o.rule.ID }) {
		return // It was superseded itself.
	}
	severity := Off
	for _, finding := range o.findings {
		if severity.Below(finding.Severity) {
			severity = finding.Severity
		}
	}
	covers := func(id string) bool { return o.rule.hides(o.rule.supersedes, id) }
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		return covers(f.Rule) && !severity.Below(f.Severity)
	})
	result.Faults = slices.DeleteFunc(result.Faults, func(f Fault) bool {
		return covers(f.Rule) && severity == Error && !errors.Is(f, errProvider)
	})
}
