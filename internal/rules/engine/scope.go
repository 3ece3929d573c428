package engine

import (
	"context"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// AssertionScope names the scope in which assertion types are evaluated.
const AssertionScope = "case"

// A Scope is a kind of thing that rules check. The engine reads Name and Facts, and keeps
// the rest for those who load packs and run their examples.
type Scope struct {
	// Name is what a rule gives as its key "on".
	Name string
	// Facts is a struct type. Each field with an expr tag is a variable, and so on within it.
	//
	// A field of a fact may also have a tag such as `lazy:"NeedLines"`. That method, which has
	// no parameter and no result, is called on a pointer to the fact before each read of the
	// field, and fills it. [Load] refuses a tag that names no such method.
	Facts reflect.Type

	// Packs names the built-in packs that its workflow needs, whatever is configured.
	Packs []string
	// Lint reports that its subjects are found by a search, as by lint, so that exclude switches its rules off.
	Lint bool
	// Secondary reports that its subjects arise from checking those of another scope,
	// so that a policy with rules on it alone checks nothing.
	Secondary bool
	// ByFiles reports that each of its rules has the key files or parts, which no other rule may have.
	ByFiles bool
	// Parts holds the labels that the globs under the key parts choose from.
	Parts []string
	// Functions are those that rest on its facts. The rules of every scope can call them.
	Functions []*expression.Function
	// Examples says how an example of a rule becomes subjects.
	Examples Staging
}

// A Staging says how the examples of a scope's rules become subjects. An example is first
// written to a temporary project. With the zero value, its table of facts makes the one subject.
type Staging struct {
	// Dir returns the folder that an example's files and links are relative to, given the one
	// that it names as dir. Both start at the project's root. If it is nil, they are the same.
	Dir func(dir string) string
	// Bare reports that an example has no SKILL.md unless it describes one.
	Bare bool
	// Subjects, if set, finds the subjects in the project. It is called again after each round of fixes.
	Subjects func(context.Context, Stage) ([]Subject, error)
}

// A Stage is the project that an example has been written to.
type Stage struct {
	// Root is the project's absolute path.
	Root string
	// Rule is the rule that is tested, and Policy holds it.
	Rule   *Rule
	Policy *Policy
	// Example is the example, and Dir the folder that its files start at, from Root.
	Example Example
	Dir     string
	// Fixed returns a folder of the project as it is after the rule's fixes so far.
	Fixed func(Files) Files
}

// Scopes returns the scopes that the policy was loaded with.
func (p *Policy) Scopes() []Scope { return slices.Clone(p.options.Scopes) }

// ScopeOf returns the scope of one of the policy's rules.
func (p *Policy) ScopeOf(rule *Rule) Scope {
	scope, _ := p.scope(pack.Name{Text: rule.Scope}) // Loading the rule has shown that it exists.
	return scope
}

func (p *Policy) scope(name pack.Name) (Scope, error) {
	var names []string
	for _, scope := range p.options.Scopes {
		if scope.Name == name.Text {
			return scope, nil
		}
		if scope.Name != AssertionScope {
			names = append(names, scope.Name)
		}
	}
	slices.Sort(names)
	return Scope{}, mistake(name, "unknown scope %q%s", name.Text, source.Suggest(name.Text, names))
}

// variables returns the Facts of each scope.
func (p *Policy) variables() []reflect.Type {
	var types []reflect.Type
	for _, scope := range p.options.Scopes {
		types = append(types, scope.Facts)
	}
	return types
}
