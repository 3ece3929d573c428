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

// Functions describes the engine's functions.
func Functions() []FunctionDoc {
	var docs []FunctionDoc
	for _, f := range functions(nil) {
		docs = append(docs, FunctionDoc{Signature: f.Signature(), Doc: f.Doc, Result: f.Result})
	}
	return docs
}

func functions(mask func(string) string) []*expression.Function {
	return slices.Concat(fileFunctions(), searchFunctions(), textFunctions(mask), editFunctions(), writtenFunctions())
}

// A call is the arguments of a function, and the run that it is called in.
type call struct {
	*expression.Run
	args []any
}

func (c call) text(i int) string { return c.args[i].(string) }

func (c call) number(i int) int { return c.args[i].(int) }

func function[T any](name, doc string, body func(call) (T, error), params ...expression.Param) *expression.Function {
	return &expression.Function{
		Name: name, Doc: doc, Params: params, Result: reflect.TypeFor[T](),
		Call: func(run *expression.Run, args []any) (any, error) {
			result, err := body(call{run, args})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return result, nil
		},
	}
}

func param[T any](name string) expression.Param {
	return expression.Param{Name: name, Type: reflect.TypeFor[T]()}
}
