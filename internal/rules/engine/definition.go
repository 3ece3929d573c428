package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

// A Definition is an entry of a pack's [define] that a workflow evaluates itself.
// It is to what depends on facts as [Policy.DecodeParams] is to constants.
type Definition struct{ program *expression.Program }

// Definition compiles a definition without arguments that a pack can use, for the
// subjects of a scope at a path. It starts the providers that the definition calls.
func (p *Policy) Definition(ctx context.Context, packName, name, scope, path string) (*Definition, error) {
	pk := p.packNamed(packName)
	sc := slices.IndexFunc(p.options.Scopes, func(s Scope) bool { return s.Name == scope })
	if pk == nil || sc < 0 {
		return nil, fmt.Errorf("there is no pack %q, or no scope %q", packName, scope)
	}
	env := p.environment(pk, p.options.Scopes[sc].Facts, p.viewOf(path), p.starting(ctx))
	atTop := func(int, int) Span { return pk.File.Span(0, 0) }
	program, err := p.compiler.Compile(expression.Text{Code: name, Locate: atTop}, env)
	return &Definition{program}, err
}

// Decode evaluates d on a subject, and stores the value by the rules of encoding/json.
func (d *Definition) Decode(ctx context.Context, subject Subject, target any) error {
	value, err := subject.newRun(ctx).Eval(d.program)
	if err != nil {
		return err
	}
	value, err = expression.Plain(value)
	if err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, target)
}

// leadingTo returns a word and the names of the definitions that mention it, directly or not.
func (pk *loadedPack) leadingTo(word string) []string {
	if known, ok := pk.leads.Load(word); ok {
		return known.([]string)
	}
	names := []string{word}
	for i := 0; i < len(names); i++ {
		for name, macro := range pk.macros {
			if strings.Contains(macro.Body.Code, names[i]) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	pk.leads.Store(word, names)
	return names
}
