package engine

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/search"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An Assertion is an assertion type with its arguments.
type Assertion struct {
	// Type is the assertion type, as its pack declares it.
	Type *Rule

	policy *Policy
	args   reflect.Value
	// places holds where each argument is written, or else where the assertion is.
	places []Span
	// programs holds, by field, the arguments that are evaluated on each subject.
	programs map[int]*expression.Program
	// providers names those that its arguments call.
	providers []string
	// hasBlockText is whether an argument is written after YAML's | or >.
	hasBlockText bool
}

// blockVariable is the name under which an assertion type reads [Assertion.hasBlockText].
const blockVariable = "hasBlockText"

// Bind checks an assertion that is written at a place in a case. The type is a
// table's name, in which case the last pack to declare it wins, or a whole id.
// Bind starts the providers that the type calls, so that mistakes show early.
func (p *Policy) Bind(ctx context.Context, typeName string, at Span, arguments []Argument) (*Assertion, error) {
	var names []string
	for _, rule := range slices.Backward(p.byScope[AssertionScope]) {
		if rule.table.Text != typeName && rule.ID != typeName {
			names = append(names, rule.table.Text)
			continue
		}
		if _, err := p.ready(ctx, rule, p.viewOf(at.Path)); err != nil && !errors.Is(err, errProvider) {
			return nil, err
		}
		return p.bind(ctx, rule, at, arguments)
	}
	slices.Sort(names)
	return nil, source.Errorf(at, "unknown assertion type %q%s", typeName, source.Suggest(typeName, slices.Compact(names)))
}

func (p *Policy) bind(ctx context.Context, rule *Rule, at Span, arguments []Argument) (*Assertion, error) {
	if err := checkArgumentNames(rule, arguments); err != nil {
		return nil, err
	}
	a := &Assertion{Type: rule, policy: p, args: reflect.New(argsType(rule.Args)).Elem(), programs: map[int]*expression.Program{}}
	for i, arg := range rule.Args {
		argument, isGiven := argumentFor(arg, arguments)
		if isGiven {
			a.places = append(a.places, argument.ValueAt)
			a.hasBlockText = a.hasBlockText || argument.IsBlock
		} else {
			a.places = append(a.places, at)
		}
		if !isGiven && arg.Default == nil {
			if arg.Optional {
				continue
			}
			return nil, source.Errorf(at, "%s needs the argument %s", rule.table.Text, arg.Text)
		}
		err := a.set(ctx, i, argument)
		if err == nil && arg.Type == "js_pattern" {
			err = checkJS(a.args.Field(i).String(), flagsFor(arg, rule.Args, arguments))
		}
		if value := a.args.Field(i); err == nil && !rule.Builtin && isUnvetted(arg) && value.Kind() == reflect.Slice && value.Len() == 0 {
			err = errors.New(`the list is empty; give it an item, or if that is meant, give the argument refuse = '""' in the pack`)
		}
		if _, located := errors.AsType[*source.Error](err); located {
			return nil, err
		}
		if err != nil {
			return nil, source.Errorf(argument.ValueAt, "%s of %s: %v", arg.Text, rule.table.Text, err)
		}
	}
	return a, nil
}

// isUnvetted reports whether a case has to give an argument, and its type has no say on the value.
func isUnvetted(arg Arg) bool { return arg.Refuse == nil && !arg.Optional && arg.Default == nil }

// Written returns the expression that decides the assertion, with the text of each argument
// on which its type has no say in that argument's place.
func (a *Assertion) Written() string {
	code := cmp.Or(a.Type.Assert, a.Type.Forbid)
	for i, arg := range a.Type.Args {
		if isUnvetted(arg) && arg.Type == "string" {
			name := regexp.MustCompile(`\bargs\.` + regexp.QuoteMeta(arg.Text) + `\b`)
			code = name.ReplaceAllLiteralString(code, strconv.Quote(a.args.Field(i).String()))
		}
	}
	return code
}

func (a *Assertion) set(ctx context.Context, i int, given Argument) error {
	kind := a.Type.Args[i].Type
	// Authors leave a text such as 1.50 unquoted, and mean it as it is written.
	if written := given.ValueAt.Source(); argTypes[kind].Kind() == reflect.String && isScalar(given.Value, written) {
		given.Value = written
	}
	value, err := expression.Convert(given.Value, argTypes[kind])
	if err != nil {
		return err
	}
	switch field := a.args.Field(i); {
	case kind == "expression":
		field.Set(value)
		return a.compileArgument(ctx, i, value.String(), given.ValueAt)
	case field.Kind() == reflect.Pointer:
		field.Set(reflect.New(value.Type()))
		field.Elem().Set(value)
	case value.IsValid():
		field.Set(value)
	}
	if kind != "pattern" {
		return nil
	}
	if _, err := compilePattern(given.Value); err != nil {
		return err
	}
	return search.CheckWritten(value.String())
}

// compileArgument lets a case's own expression use all that the last pack can.
func (a *Assertion) compileArgument(ctx context.Context, i int, code string, at Span) error {
	p := a.policy
	lookup := func(provider, name string) (*expression.Function, error) {
		a.providers = append(a.providers, provider)
		return p.providerFunction(ctx, provider, name)
	}
	env := p.environment(p.packs[len(p.packs)-1], a.Type.facts, p.viewOf(at.Path), lookup)
	env.ListFields, env.JudgeTruth = true, true
	program, err := p.compiler.Compile(textAt(code, at), env)
	if err != nil {
		return err
	}
	if program.IsConstant() {
		return errors.New("it reads nothing of the run, so it gives the same for any")
	}
	if program.IsAlwaysTrue {
		return errors.New("it is true of any run; compare with what a run that goes wrong would not give")
	}
	a.programs[i] = program
	return nil
}

func usesFunction() *expression.Function {
	return NewFunction("usesIn", "The values that an expression reads, with the texts that it compares them with.",
		func(c Call) ([]expression.Use, error) { return expression.UsesIn(c.Text(0)) }, NewParam[string]("code"))
}

// textAt places an expression within the value that holds it. If that has escapes,
// each part of the expression is placed at the whole value.
func textAt(code string, at Span) expression.Text {
	return expression.Text{Code: code, Locate: func(start, end int) Span {
		from, _ := at.Offsets()
		if offset := strings.Index(at.Source(), code); offset >= 0 && at.File() != nil {
			return at.File().Span(from+offset+start, from+offset+end)
		}
		return at
	}}
}
