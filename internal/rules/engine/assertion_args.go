package engine

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/search"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An Argument is a key and its value in an assertion of a case.
type Argument struct {
	// Name is the key.
	Name string
	// Value is a string, number, bool, []any or map[string]any.
	Value any
	// NameAt and ValueAt are where they are written, and so where a mistake in them is reported.
	NameAt, ValueAt Span
	// IsBlock is whether the value, or one within it, is written after YAML's | or >.
	IsBlock bool
}

var argTypes = map[string]reflect.Type{
	"string":     reflect.TypeFor[string](),
	"pattern":    reflect.TypeFor[string](),
	"js_pattern": reflect.TypeFor[string](),
	"expression": reflect.TypeFor[string](),
	"int":        reflect.TypeFor[int](),
	"float":      reflect.TypeFor[float64](),
	"bool":       reflect.TypeFor[bool](),
	"list":       reflect.TypeFor[[]any](),
	"table":      reflect.TypeFor[map[string]any](),
	"any":        reflect.TypeFor[any](),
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
		tag := reflect.StructTag(fmt.Sprintf("expr:%q", arg.Text))
		fields[i] = reflect.StructField{Name: fmt.Sprint("Arg", i), Type: t, Tag: tag}
	}
	return reflect.StructOf(fields)
}

func checkArgumentNames(rule *Rule, arguments []Argument) error {
	var names []string
	for _, arg := range rule.Args {
		names = append(names, arg.Text)
	}
	for _, given := range arguments {
		if !slices.Contains(names, given.Name) {
			hint := source.Suggest(given.Name, names)
			return source.Errorf(given.NameAt, "%s has no argument %q%s", rule.table.Text, given.Name, hint)
		}
	}
	return nil
}

// argumentFor returns what a case gives for an argument, or else its default, which may be nil.
func argumentFor(arg Arg, arguments []Argument) (argument Argument, isGiven bool) {
	for _, given := range arguments {
		if given.Name == arg.Text {
			return given, true
		}
	}
	return Argument{Name: arg.Text, Value: arg.Default, ValueAt: arg.At}, false
}

// isScalar reports that a value is the number or boolean which is written.
func isScalar(value any, written string) bool {
	switch value.(type) {
	case int, float64, bool:
		return written != "" && !strings.ContainsAny(written, "{[= ")
	}
	return false
}

// checkFlagsKeys refuses a flags key that is written and could not take effect.
func checkFlagsKeys(args []Arg) error {
	var texts []string
	for _, arg := range args {
		if arg.Type == "string" {
			texts = append(texts, arg.Text)
		}
	}
	for _, arg := range args {
		switch flags := arg.Flags; {
		case flags.At.Path == "":
		case arg.Type != "js_pattern":
			return mistake(flags, "only a js_pattern has flags, and %s has the type %s", arg.Text, arg.Type)
		case !slices.Contains(texts, flags.Text):
			return mistake(flags, "no argument of the type string is named %q%s", flags.Text, source.DidYouMean(flags.Text, texts))
		}
	}
	return nil
}

// flagsFor returns the value of the argument that a JavaScript pattern takes its flags from, or "".
func flagsFor(pattern Arg, args []Arg, arguments []Argument) string {
	i := slices.IndexFunc(args, func(arg Arg) bool { return arg.Text == pattern.Flags.Text })
	if i < 0 {
		return ""
	}
	argument, _ := argumentFor(args[i], arguments)
	flags, _ := argument.Value.(string)
	return flags
}

func checkJS(pattern, flags string) error {
	if err := search.CheckWrittenJS(pattern, flags); err != nil {
		return err
	}
	_, err := compileJS(pattern, flags)
	return err
}

func exampleArguments(example Example) []Argument {
	var arguments []Argument
	for _, name := range slices.Sorted(maps.Keys(example.Args)) {
		arguments = append(arguments, Argument{Name: name, Value: example.Args[name], NameAt: example.At, ValueAt: example.At})
	}
	return arguments
}
