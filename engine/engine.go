// Package engine evaluates packs of rules on facts of your own, and knows nothing of skills.
// To lint skills, use the module's root package.
//
// A pack is written as for skillcheck. Its rules have the scope's name under "on", and their
// variables are those fields of a struct that have an expr tag. They are given no files and no providers.
package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"reflect"

	core "github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Policy is a pack whose rules have been checked against the struct Facts. It is safe for concurrent use.
type Policy[Facts any] struct {
	scope  string
	loaded *core.Policy
	gate   *redact.Gate
}

// Load reads the pack at a path in files, and those that it extends. An error names the file, line and column of the mistake.
func Load[Facts any](files fs.FS, path, scope string) (*Policy[Facts], error) {
	facts := reflect.TypeFor[Facts]()
	if facts.Kind() != reflect.Struct {
		return nil, fmt.Errorf("the facts must be a struct, not %s", facts)
	}
	loaded, err := core.Load(core.Options{
		Packs: []string{"./" + path}, Scopes: []core.Scope{{Name: scope, Facts: facts, Lint: true}},
		Version: core.Release, Providers: core.Providers{OnlyNamed: true},
		Read: func(path string) (*source.File, error) {
			raw, err := fs.ReadFile(files, path)
			return source.New(path, raw), err
		},
	})
	if err != nil {
		return nil, err
	}
	if len(loaded.Rules()) == 0 {
		return nil, fmt.Errorf("%s has no rule, so everything would pass", path)
	}
	gate := redact.NewGate(nil)
	if err := loaded.Teach(gate); err != nil {
		return nil, err
	}
	return &Policy[Facts]{scope: scope, loaded: loaded, gate: gate}, nil
}

// A Finding is what one rule says of some facts. Secrets in its texts are masked.
type Finding struct {
	// Rule is the rule's id, such as "orders/limit".
	Rule string
	// Severity is "error", "warning" or "info".
	Severity string
	// Message is one line, and Detail may say more.
	Message, Detail string
}

// Check evaluates the rules on some facts. Their name selects the pack's [path] tables. If a rule
// cannot be evaluated, the error says why, and comes with the findings of the others.
func (p *Policy[Facts]) Check(ctx context.Context, name string, facts Facts) ([]Finding, error) {
	result := p.loaded.Check(ctx, core.Subject{Scope: p.scope, Facts: facts, At: source.Top(name)})
	var findings []Finding
	for _, f := range result.Findings {
		findings = append(findings, Finding{f.Rule, string(f.Severity), p.gate.Mask(f.Message), p.gate.Mask(f.Detail)})
	}
	var faults []error
	for _, fault := range result.Faults {
		faults = append(faults, errors.New(p.gate.Mask(fault.Error())))
	}
	return findings, errors.Join(faults...)
}
