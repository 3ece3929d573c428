package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

// A Definition is an entry of a pack's [define] that a workflow evaluates itself.
// It is to what depends on facts as [Policy.DecodeParams] is to constants.
type Definition struct{ program *expression.Program }

// Definition compiles a definition without arguments that a pack can use, for the
// subjects of a scope at a path. It starts the providers that the definition calls.
func (p *Policy) Definition(ctx context.Context, packName, name, scope, path string) (*Definition, error) {
	pk := slices.IndexFunc(p.packs, func(pk *loadedPack) bool { return pk.Name.Text == packName })
	sc := slices.IndexFunc(p.options.Scopes, func(s Scope) bool { return s.Name == scope })
	if pk < 0 || sc < 0 {
		return nil, fmt.Errorf("there is no pack %q, or no scope %q", packName, scope)
	}
	env := environment(p.compilers[0], p.packs[pk], p.options.Scopes[sc].Facts, p.viewOf(path), func(provider, name string) (*expression.Function, error) {
		return p.providerFunction(ctx, provider, name)
	})
	program, err := p.compilers[0].Compile(expression.Text{Code: name, Locate: func(int, int) Span { return p.packs[pk].File.Span(0, 0) }}, env)
	return &Definition{program}, err
}

// Decode evaluates d on a subject, and stores the value by the rules of encoding/json.
func (d *Definition) Decode(ctx context.Context, subject Subject, target any) error {
	value, err := subject.newRun(ctx).Eval(d.program)
	if err != nil {
		return err
	}
	if value, err = expression.Plain(value); err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, target)
}
