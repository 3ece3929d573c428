package engine

import (
	"context"
	"errors"
)

// Prepare compiles the rules of a scope that apply to a path, and starts the
// providers that they call. It returns a mistake in a pack. A provider that fails
// is not one: [Policy.Check] reports that as a [Fault] of each rule that needs it.
func (p *Policy) Prepare(ctx context.Context, scope, path string) error {
	for _, step := range p.plan(ctx, scope, p.viewOf(path)) {
		if step.err != nil && !errors.Is(step.err, errProvider) {
			return step.err
		}
	}
	return nil
}

// A step is a rule that is ready to run, or the reason why it is not.
type step struct {
	rule     *Rule
	compiled *compiled
	err      error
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

func (p *Policy) step(ctx context.Context, rule *Rule, v *view) step {
	c, err := p.ready(ctx, rule, v)
	return step{rule, c, err}
}
