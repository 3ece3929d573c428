package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/search"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An Argument is a key and its value in an assertion of a case.
type Argument struct {
	Name string
	// Value is a string, number, bool, []any or map[string]any.
	Value           any
	NameAt, ValueAt Span
}

// An Assertion is an assertion type with its arguments.
type Assertion struct {
	Type *Rule

	policy *Policy
	args   reflect.Value
	// places holds where each argument is written, or else where the assertion is.
	places []Span
	// programs holds, by field, the arguments that are evaluated on each subject.
	programs map[int]*expression.Program
}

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
		if _, err := p.ready(ctx, rule, p.viewOf(at.Path)); err != nil && !errors.Is(err, ErrProvider) {
			return nil, err
		}
		return p.bind(ctx, rule, at, arguments)
	}
	slices.Sort(names)
	return nil, source.Errorf(at, "unknown assertion type %q%s", typeName, source.Suggest(typeName, names))
}

func (p *Policy) bind(ctx context.Context, rule *Rule, at Span, arguments []Argument) (*Assertion, error) {
	a := &Assertion{Type: rule, policy: p, args: reflect.New(argsType(rule.Args)).Elem(), programs: map[int]*expression.Program{}}
	names := make([]string, len(rule.Args))
	for i, arg := range rule.Args {
		names[i] = arg.Text
	}
	for _, given := range arguments {
		if !slices.Contains(names, given.Name) {
			return nil, source.Errorf(given.NameAt, "%s has no argument %q%s", rule.table.Text, given.Name, source.Suggest(given.Name, names))
		}
	}
	for i, arg := range rule.Args {
		given := Argument{Name: arg.Text, Value: arg.Default, ValueAt: arg.At}
		a.places = append(a.places, at)
		if j := slices.IndexFunc(arguments, func(a Argument) bool { return a.Name == arg.Text }); j >= 0 {
			given, a.places[i] = arguments[j], arguments[j].ValueAt
		} else if arg.Default == nil && arg.Optional {
			continue
		} else if arg.Default == nil {
			return nil, source.Errorf(at, "%s needs the argument %s", rule.table.Text, arg.Text)
		}
		err := a.set(ctx, i, given)
		if err == nil && arg.Type == "js_pattern" {
			err = checkJS(a.args.Field(i).String(), flagsOf(arguments))
		}
		if err != nil {
			if _, located := errors.AsType[*source.Error](err); !located {
				err = source.Errorf(given.ValueAt, "%s of %s: %v", arg.Text, rule.table.Text, err)
			}
			return nil, err
		}
	}
	return a, nil
}

func checkJS(pattern, flags string) error {
	if err := search.CheckWrittenJS(pattern, flags); err != nil {
		return err
	}
	_, err := compileJS(pattern, flags)
	return err
}

// flagsOf returns the flags that go with an assertion's JavaScript patterns.
func flagsOf(arguments []Argument) string {
	for _, argument := range arguments {
		if flags, ok := argument.Value.(string); ok && argument.Name == "flags" {
			return flags
		}
	}
	return ""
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

// isScalar reports that a value is the number or boolean which is written.
func isScalar(value any, written string) bool {
	switch value.(type) {
	case int, float64, bool:
		return written != "" && !strings.ContainsAny(written, "{[= ")
	}
	return false
}

// compileArgument lets a case's own expression use all that the last pack can.
func (a *Assertion) compileArgument(ctx context.Context, i int, code string, at Span) (err error) {
	p := a.policy
	env := environment(p.compilers[0], p.packs[len(p.packs)-1], a.Type.Facts, p.viewOf(at.Path), func(provider, name string) (*expression.Function, error) {
		return p.providerFunction(ctx, provider, name)
	})
	env.ListFields = true
	a.programs[i], err = p.compilers[0].Compile(expression.Text{Code: code, Locate: func(start, end int) Span {
		from, _ := at.Offsets()
		if offset := strings.Index(at.Source(), code); offset >= 0 && at.File() != nil {
			return at.File().Span(from+offset+start, from+offset+end)
		}
		return at
	}}, env)
	if err == nil && a.programs[i].IsConstant() {
		return errors.New("it reads nothing of the run, so it gives the same for any")
	}
	return err
}

var argTypes = map[string]reflect.Type{
	"string": reflect.TypeFor[string](), "pattern": reflect.TypeFor[string](), "expression": reflect.TypeFor[string](),
	"js_pattern": reflect.TypeFor[string](),
	"int":        reflect.TypeFor[int](), "float": reflect.TypeFor[float64](), "bool": reflect.TypeFor[bool](),
	"list": reflect.TypeFor[[]any](), "table": reflect.TypeFor[map[string]any](), "any": reflect.TypeFor[any](),
}

// argsType returns the type of the variable args. An optional number is nil when absent.
func argsType(args []Arg) reflect.Type {
	fields := make([]reflect.StructField, len(args))
	for i, arg := range args {
		t := argTypes[arg.Type]
		if arg.Type == "expression" {
			t = reflect.TypeFor[any]()
		} else if arg.Optional && arg.Default == nil && (arg.Type == "int" || arg.Type == "float") {
			t = reflect.PointerTo(t)
		}
		fields[i] = reflect.StructField{Name: fmt.Sprint("Arg", i), Type: t, Tag: reflect.StructTag(fmt.Sprintf("expr:%q", arg.Text))}
	}
	return reflect.StructOf(fields)
}

func exampleArguments(example Example) []Argument {
	var arguments []Argument
	for _, name := range slices.Sorted(maps.Keys(example.Args)) {
		arguments = append(arguments, Argument{Name: name, Value: example.Args[name], NameAt: example.At, ValueAt: example.At})
	}
	return arguments
}
