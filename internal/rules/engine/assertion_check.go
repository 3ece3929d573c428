package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Check evaluates the assertion on a subject of [AssertionScope]. An assertion whose
// type is off gives no finding, and one that is refused gives a fault.
func (a *Assertion) Check(ctx context.Context, subject Subject) Result {
	v := a.policy.viewOf(subject.At.Path)
	return a.check(ctx, subject, v, func(string) *change { return v.severities[a.Type] })
}

func (a *Assertion) check(ctx context.Context, subject Subject, v *view, configured func(string) *change) (result Result) {
	run, c, err := a.start(ctx, subject, v)
	if err == nil {
		err = a.refusal(run, c)
	}
	args := reflect.New(a.args.Type()).Elem()
	args.Set(a.args)
	for _, i := range slices.Sorted(maps.Keys(a.programs)) {
		var value any
		if err == nil {
			value, err = run.Eval(a.programs[i])
		}
		args.Field(i).SetZero()
		if value != nil {
			args.Field(i).Set(reflect.ValueOf(value))
		}
	}
	run.Set("args", args.Interface())
	ready := func() (*compiled, error) { return c, err }
	evaluate(run, step{a.Type, ready}, configured).addTo(&result, subject)
	return result
}

// start returns a run in which the arguments that are expressions are still their code.
func (a *Assertion) start(ctx context.Context, subject Subject, v *view) (*expression.Run, *compiled, error) {
	run := subject.newRun(ctx)
	run.Set("args", a.args.Interface())
	run.Set(blockVariable, a.hasBlockText)
	c, err := a.policy.ready(ctx, a.Type, v)
	return run, c, err
}

// Refusal returns an error at the first argument that the type refuses, as one with
// which the assertion could never fail. The subject need not hold a run yet.
func (a *Assertion) Refusal(ctx context.Context, subject Subject) error {
	run, c, err := a.start(ctx, subject, a.policy.viewOf(subject.At.Path))
	if err != nil {
		return nil // A provider has failed, which Check reports.
	}
	return a.refusal(run, c)
}

func (a *Assertion) refusal(run *expression.Run, c *compiled) error {
	for i, program := range c.refusals {
		if program == nil {
			continue
		}
		reason, err := run.Eval(program)
		if err != nil {
			return err
		}
		if reason != nil && reason != "" {
			return source.Errorf(a.places[i], "%s of %s: %v", a.Type.Args[i].Text, a.Type.table.Text, reason)
		}
	}
	return nil
}

// IsCertain reports whether the type says that its outcome on a subject holds,
// whatever is missing from the facts and files that it reads.
func (a *Assertion) IsCertain(ctx context.Context, subject Subject) bool {
	run, c, err := a.start(ctx, subject, a.policy.viewOf(subject.At.Path))
	if err != nil || c.certain == nil {
		return false
	}
	certain, err := run.Eval(c.certain)
	return err == nil && certain == true
}

// Reads reports whether the assertion's type, or an expression among its arguments, reads a variable.
func (a *Assertion) Reads(variable string) bool {
	for _, program := range a.programs {
		if program.Reads[variable] {
			return true
		}
	}
	draft, err := a.policy.draft(a.Type)
	return err == nil && draft.finish() == nil && draft.reads[variable]
}

// AsksOutside reports whether the assertion calls a provider that is not built in. What that reads
// is not known, and its answer may change although no pack does.
func (a *Assertion) AsksOutside() bool {
	draft, err := a.policy.draft(a.Type)
	if err != nil || draft.finish() != nil {
		return true
	}
	return slices.ContainsFunc(slices.Concat(draft.providers, a.providers), func(name string) bool {
		_, isBuiltin := a.policy.options.Providers.Builtin[name]
		return !isBuiltin
	})
}

// RestsOn reports whether the outcome, as against its wording, may depend on a field of a fact's type.
func (a *Assertion) RestsOn(fact reflect.Type, field string) bool {
	return a.decidesBy(func(fields expression.FieldSet) bool { return fields.Has(fact, field) })
}

// Names is [Assertion.RestsOn] for a field that it reads by name, and not as part of a whole fact.
func (a *Assertion) Names(fact reflect.Type, field string) bool {
	return a.decidesBy(func(fields expression.FieldSet) bool { return fields.Names(fact, field) })
}

func (a *Assertion) decidesBy(holds func(expression.FieldSet) bool) bool {
	return a.policy.decidesBy(a.Type, slices.Collect(maps.Values(a.programs)), holds)
}

// RestsOn is [Assertion.RestsOn] for a rule that is not built in.
func (p *Policy) RestsOn(rule *Rule, fact reflect.Type, field string) bool {
	return p.decidesBy(rule, nil, func(fields expression.FieldSet) bool { return fields.Has(fact, field) })
}

// Names is [Assertion.Names] for a rule that is not built in.
func (p *Policy) Names(rule *Rule, fact reflect.Type, field string) bool {
	return p.decidesBy(rule, nil, func(fields expression.FieldSet) bool { return fields.Names(fact, field) })
}

func (p *Policy) decidesBy(rule *Rule, arguments []*expression.Program, holds func(expression.FieldSet) bool) bool {
	draft, err := p.draft(rule)
	if err != nil {
		return true
	}
	deciding := append([]*expression.Program{draft.when, draft.assert, draft.forbid}, arguments...)
	return slices.ContainsFunc(deciding, func(program *expression.Program) bool {
		return program != nil && holds(program.Fields)
	})
}

// Meaning returns a digest of what the assertion's type and its expressions ask for at a path.
// For a built-in type it leaves out the code and the defaults, which a release may reword.
func (a *Assertion) Meaning(path string) []byte {
	hash := sha256.New()
	severity, _ := a.policy.Severity(a.Type, path)
	fmt.Fprintln(hash, a.Type.ID, severity)
	if !a.Type.pack.builtin {
		fmt.Fprintln(hash, a.Type.Code())
	}
	// Binding has shown that the type compiles.
	params, _ := a.policy.paramsOfTypes.Get(a.Type.ID, func() ([]*Param, error) { return a.policy.ParamsOf(a.Type) })
	for _, param := range params {
		if value, _ := a.policy.Value(param, path); !a.Type.pack.builtin || !reflect.DeepEqual(value, param.Default) {
			fmt.Fprintln(hash, param.Name, expression.Format(value))
		}
	}
	for _, i := range slices.Sorted(maps.Keys(a.programs)) {
		fmt.Fprintln(hash, a.programs[i].Code())
		values := a.policy.viewOf(path).paramsOf(a.policy.packs[len(a.policy.packs)-1])
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if a.programs[i].Reads["params."+name] {
				fmt.Fprintln(hash, name, expression.Format(values[name]))
			}
		}
	}
	return hash.Sum(nil)
}
