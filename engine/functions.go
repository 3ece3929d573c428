package engine

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck/skillcheck/internal/expression"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/internal/tokens"
)

// A FunctionDoc describes a function that the engine adds to those of expr.
type FunctionDoc struct {
	Signature, Doc string
	Result         reflect.Type
}

// Functions describes the engine's functions.
func Functions() []FunctionDoc {
	var docs []FunctionDoc
	for _, f := range functions() {
		docs = append(docs, FunctionDoc{Signature: f.Signature(), Doc: f.Doc, Result: f.Result})
	}
	return docs
}

func functions() []*expression.Function {
	return slices.Concat(fileFunctions(), searchFunctions(), textFunctions(), editFunctions())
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

func textFunctions() []*expression.Function {
	text := param[string]("text")
	return []*expression.Function{
		function("countBytes", "The size of a text in UTF-8. `len` counts characters.",
			func(c call) (int, error) { return len(c.text(0)), nil }, text),
		function("countTokens", "An estimate of a text's tokens: one for four bytes, or for a Chinese character.",
			func(c call) (int, error) { return tokens.Estimate(c.text(0)), nil }, text),
		function("nfkc", "A text in Unicode's normal form NFKC.",
			func(c call) (string, error) { return norm.NFKC.String(c.text(0)), nil }, text),
		function("shorten", "A text cut to at most `length` characters, of which the last is `…`.",
			func(c call) (string, error) { return source.Shorten(c.text(0), c.number(1)), nil }, text, param[int]("length")),
		function("closest", "The choice that is at most `edits` typing mistakes from a word, or `\"\"`. Letter case, `-` and `_` do not count.",
			func(c call) (string, error) {
				const longestWord = 200 // The comparison is quadratic.
				return source.Closest(source.Shorten(c.text(0), longestWord), c.args[1].([]string), c.number(2)), nil
			}, param[string]("word"), param[[]string]("choices"), param[int]("edits")),
		function("plural", "A count and its noun: `1 item`, `3 items`.",
			func(c call) (string, error) {
				if c.number(0) == 1 {
					return "1 " + c.text(1), nil
				}
				return fmt.Sprintf("%d %ss", c.number(0), c.text(1)), nil
			}, param[int]("count"), param[string]("noun")),
		function("cannotCheck", "Ends the evaluation: what was to be checked cannot be, for this reason. That is never a pass.",
			func(c call) (any, error) { return nil, errors.New(c.text(0)) }, param[string]("reason")),
		function("percent", "A share as a whole percentage: `0.8` gives `80%`.",
			func(c call) (string, error) { return fmt.Sprintf("%.0f%%", math.Round(c.args[0].(float64)*100)), nil }, param[float64]("share")),
	}
}

func editFunctions() []*expression.Function {
	saveAs := param[string]("form")
	saveAs.Prepare = func(form any) (any, error) {
		if form != "utf-8" && form != "lf" {
			return nil, fmt.Errorf(`the form is "utf-8" or "lf", not %q`, form)
		}
		return form, nil
	}
	return []*expression.Function{
		function("edit", "For `fix`: put a text in the place of a fact.",
			func(c call) (Edit, error) {
				at := spansOf(c.args[0])
				if len(at) != 1 || at[0].File() == nil {
					return Edit{}, fmt.Errorf("want one fact that stands in a file")
				}
				return Edit{At: at[0], Text: c.text(1)}, nil
			}, placesParam("place"), param[string]("text")),
		function("resave", "For `fix`: save the subject's file as `\"utf-8\"` without a byte order mark, or with `\"lf\"` line ends.",
			func(c call) (Edit, error) { return Edit{At: c.Subject.(*Subject).At, SaveAs: c.text(0)}, nil }, saveAs),
	}
}
