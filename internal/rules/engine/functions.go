package engine

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

// A FunctionDoc describes a function that the engine adds to those of expr.
type FunctionDoc struct {
	// Signature is its name, parameters and result as the reference shows them.
	Signature string
	// Doc says what it returns, in Markdown.
	Doc string
	// Result is the type of that.
	Result reflect.Type
}

// Functions describes the engine's functions, and those that some scopes bring.
func Functions(scopes []Scope) []FunctionDoc {
	var docs []FunctionDoc
	for _, f := range functions(scopes, nil) {
		docs = append(docs, FunctionDoc{Signature: f.Signature(), Doc: f.Doc, Result: f.Result})
	}
	return docs
}

func functions(scopes []Scope, mask func(string) string) []*expression.Function {
	all := slices.Concat(
		fileFunctions(), searchFunctions(), textFunctions(mask), versionFunctions(), editFunctions(), writtenFunctions(),
		shellFunctions(),
	)
	all = append(all, repeatedFunction(), usesFunction())
	all = append(all, misreadingsFunction(), lockedFunction())
	for _, scope := range scopes {
		all = append(all, scope.Functions...)
	}
	return all
}

// A Call is the arguments of a function, and the run that it is called in.
type Call struct {
	*expression.Run
	// Args have the types of the function's parameters.
	Args []any
}

// Subject returns what the rule is checking.
func (c Call) Subject() *Subject { return c.Run.Subject.(*Subject) }

// Text returns an argument whose parameter is a string.
func (c Call) Text(i int) string { return c.Args[i].(string) }

// Number returns an argument whose parameter is an int.
func (c Call) Number(i int) int { return c.Args[i].(int) }

// NewFunction returns a function for expressions. Its doc says what it returns, in Markdown.
func NewFunction[T any](name, doc string, body func(Call) (T, error), params ...expression.Param) *expression.Function {
	return &expression.Function{
		Name: name, Doc: doc, Params: params, Result: reflect.TypeFor[T](),
		Call: func(run *expression.Run, args []any) (any, error) {
			result, err := body(Call{run, args})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return result, nil
		},
	}
}

// NewParam returns a parameter that takes any value which can be made a T.
func NewParam[T any](name string) expression.Param {
	return expression.Param{Name: name, Type: reflect.TypeFor[T]()}
}
