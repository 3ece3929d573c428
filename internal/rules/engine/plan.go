package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// Prepare compiles the rules of a scope that apply to a path, and starts the
// providers that they call. It returns a mistake in a pack. A provider that fails
// is not one: [Policy.Check] reports that as a [Fault] of each rule that needs it.
func (p *Policy) Prepare(ctx context.Context, scope, path string) error {
	for _, step := range p.plan(ctx, scope, p.viewOf(path)) {
		if p.isTested(step.rule) && len(step.rule.pack.Requires) == 0 {
			continue // It has no mistake, and is compiled if a subject needs it.
		}
		if _, err := step.ready(); err != nil && !errors.Is(err, errProvider) {
			return err
		}
	}
	return nil
}

// isTested reports whether a rule is just as its tests saw it. A parameter can hold a pattern, so only built-in packs may have a say.
func (p *Policy) isTested(rule *Rule) bool {
	isUsersParam := func(c change) bool {
		return c.param != nil && !c.by.builtin && slices.Contains(rule.pack.params[c.param.Name], c.param)
	}
	return rule.pack.builtin && !slices.ContainsFunc(p.changes, isUsersParam)
}

// A step is a rule, and the function that makes it ready to run.
type step struct {
	rule  *Rule
	ready func() (*compiled, error)
}

// plan returns the rules of a scope that are neither waived nor off in a view.
func (p *Policy) plan(ctx context.Context, scope string, v *view) []step {
	if steps, ok := v.plans.Load(scope); ok {
		return steps.([]step)
	}
	var steps []step
	for _, rule := range p.rulesIn(scope, v) {
		if !rule.Waived {
			steps = append(steps, p.step(ctx, rule, v))
		}
	}
	v.plans.Store(scope, steps)
	return steps
}

// planForFiles returns the rules that are off for a subject, and that a [path] table switches on for one of its files.
func (p *Policy) planForFiles(ctx context.Context, subject Subject, v *view) (steps []step) {
	if subject.Files == nil {
		return nil
	}
	for _, c := range p.changes {
		if c.glob == "" || c.severity == Off {
			continue
		}
		holdsFile := sync.OnceValue(func() bool {
			names, _ := subject.Files.Glob("**") // A rule that reads them meets any error.
			return slices.ContainsFunc(names, func(name string) bool { return p.matchesPath(c, subject.PathOf(name)) })
		})
		for _, rule := range c.rules {
			isOnOneFile := len(rule.Files)+len(rule.Parts) > 0
			isPlanned := slices.ContainsFunc(steps, func(s step) bool { return s.rule == rule })
			if rule.Scope == subject.Scope && v.severity(rule) == Off && !rule.Waived && !isOnOneFile && !isPlanned && holdsFile() {
				steps = append(steps, p.step(ctx, rule, v))
			}
		}
	}
	return steps
}

func (p *Policy) step(ctx context.Context, rule *Rule, v *view) step {
	return step{rule, sync.OnceValues(func() (*compiled, error) { return p.ready(ctx, rule, v) })}
}
