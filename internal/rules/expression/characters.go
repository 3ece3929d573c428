package expression

import (
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
)

// Expressions measure text in characters. expr does so only in len, and elsewhere counts bytes.

// characters is text while it is being sliced.
type characters []rune

// guardSlice makes the bounds of a slice of text count characters.
func guardSlice(node *ast.Node, n *ast.SliceNode) {
	if !isUntyped(n.Node) && indirect(n.Node.Type()).Kind() != reflect.String {
		return
	}
	n.Node = hook(n.Node, toCharacters, n.Node, &ast.NilNode{})
	*node = hook(n, fromCharacters, n, &ast.NilNode{})
}

// toCharacters passes on a value that is about to be sliced.
func toCharacters(value, _ any) any {
	text := reflect.Indirect(reflect.ValueOf(value))
	if text.Kind() != reflect.String || utf8.RuneCountInString(text.String()) == text.Len() {
		return value
	}
	return characters(text.String())
}

// fromCharacters passes on a value that has been sliced.
func fromCharacters(value, _ any) any {
	if text, ok := value.(characters); ok {
		return string(text)
	}
	return value
}

// nilIfText passes on a value whose item is about to be read. Text has no items.
func nilIfText(value, _ any) any {
	if reflect.Indirect(reflect.ValueOf(value)).Kind() == reflect.String {
		return nil
	}
	return value
}

// searchBuiltins stand in for those of expr that return an offset in bytes.
func searchBuiltins() []*Function {
	return []*Function{searchWith("indexOf", strings.Index), searchWith("lastIndexOf", strings.LastIndex)}
}

func searchWith(name string, find func(text, part string) int) *Function {
	return &Function{
		Name:   name,
		Params: []Param{{Name: "text", Type: reflect.TypeFor[string]()}, {Name: "part", Type: reflect.TypeFor[string]()}},
		Result: reflect.TypeFor[int](),
		Call: func(_ *Run, args []any) (any, error) {
			text := args[0].(string)
			offset := find(text, args[1].(string))
			if offset < 0 {
				return -1, nil
			}
			return utf8.RuneCountInString(text[:offset]), nil
		},
	}
}
