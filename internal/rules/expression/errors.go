package expression

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// sources are the texts that a program was put together from. The locations of
// the nodes of text i are shifted by i*sourceStride.
type sources []Text

const sourceStride = 1 << 20

func (s sources) span(at file.Location) source.Span {
	text := s[min(at.From/sourceStride, len(s)-1)]
	start := byteOffset(text.Code, at.From%sourceStride)
	return text.Locate(start, max(start, byteOffset(text.Code, at.To%sourceStride)))
}

func byteOffset(s string, runes int) int {
	for offset := range s {
		if runes <= 0 {
			return offset
		}
		runes--
	}
	return len(s)
}

// locate turns an error of expr into one at its place in the user's file.
func (s sources) locate(err error) error {
	located, ok := errors.AsType[*file.Error](err)
	if !ok {
		return &source.Error{At: s[0].At(), Message: err.Error(), Cause: err}
	}
	if inData, ok := errors.AsType[*source.Error](located.Prev); ok {
		return inData // The mistake is in a file that the expression read.
	}
	return &source.Error{At: s.span(located.Location), Message: plainWords(located.Message), Cause: located.Prev}
}

var (
	failedConversion = regexp.MustCompile(`^interface conversion: interface \{\} is (.+), not (.+)$`)
	goTypes          = strings.NewReplacer(
		"map[string]interface {}", "map", "[]interface {}", "list", "interface {}", "any", "<nil>", "nil", "float64", "float",
	)
)

// plainWords puts the names that pack authors know in the place of Go's.
func plainWords(message string) string {
	return goTypes.Replace(failedConversion.ReplaceAllString(strings.TrimSpace(message), "want $2, not $1"))
}

func (u *unit) fail(at ast.Node, format string, args ...any) {
	if u.err == nil {
		cause := fmt.Errorf(format, args...)
		u.err = &source.Error{At: u.program.sources.span(at.Location()), Message: cause.Error(), Cause: cause}
	}
}

// explain rewords the checker's complaints about names, which speak of Go types
// and suggest nothing.
func (u *unit) explain(tree *parser.Tree, err error) {
	if located, ok := errors.AsType[*file.Error](err); ok {
		walk(&tree.Node, func(node *ast.Node) {
			if (*node).Location() != located.Location {
				return
			}
			switch n := (*node).(type) {
			case *ast.IdentifierNode:
				if strings.HasPrefix(located.Message, "unknown name") {
					u.fail(n, "unknown name %q%s", n.Value, source.DidYouMean(n.Value, u.names()))
				}
			case *ast.MemberNode:
				u.checkField(n)
				if n.Node.Type().Kind() == reflect.String && n.Property.Type().Kind() == reflect.Int {
					u.fail(n, "text has no items; take a character with a slice, such as [0:1]")
				}
			}
		})
	}
	if u.err == nil {
		u.err = u.program.sources.locate(err)
	}
}

// checkField refuses what is not a fact, such as a method.
func (u *unit) checkField(n *ast.MemberNode) {
	name, named := n.Property.(*ast.StringNode)
	base := indirect(n.Node.Type())
	if !named || base.Kind() != reflect.Struct {
		return
	}
	if fields := Fields(base); !slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name.Value }) {
		var names []string
		for _, field := range fields {
			names = append(names, field.Name)
		}
		hint := source.DidYouMean(name.Value, names)
		if hint == "" {
			hint = "; it has " + strings.Join(names, ", ")
		}
		u.fail(n, "%s has no field %q%s", source.Shorten(written(n.Node), 60), name.Value, hint)
	}
}

func (u *unit) names() []string {
	names := append(slices.Sorted(maps.Keys(u.env.Variables)), "params")
	names = append(names, slices.Sorted(maps.Keys(u.env.Macros))...)
	names = append(names, slices.Sorted(maps.Keys(u.functions))...)
	return append(names, slices.Sorted(maps.Keys(u.config.Builtins))...)
}

// TypeName returns the name of a type as pack authors know it.
func TypeName(t reflect.Type) string {
	t = indirect(t)
	switch t.Kind() {
	case reflect.Slice:
		return "list of " + TypeName(t.Elem())
	case reflect.Map:
		return "map of " + TypeName(t.Elem())
	case reflect.Interface:
		return "any"
	case reflect.Float64:
		return "float"
	case reflect.Struct:
		if t.Name() == "" {
			return "record"
		}
		return t.Name()
	}
	return t.Kind().String()
}
