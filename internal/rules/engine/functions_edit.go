package engine

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

func editFunctions() []*expression.Function {
	saveAs := NewParam[string]("form")
	saveAs.Prepare = func(form any) (any, error) {
		if form != "utf-8" && form != "lf" {
			return nil, fmt.Errorf(`the form is "utf-8" or "lf", not %q`, form)
		}
		return form, nil
	}
	return []*expression.Function{
		NewFunction("edit", "For `fix`: put a text, as it is, in the place of a fact. That of a field includes its quotes, and it keeps its anchor.",
			func(c Call) (Edit, error) {
				at, err := onePlace(c.Args[0])
				return Edit{At: at, Text: withAnchorOf(c.Args[0], c.Text(1))}, err
			}, placesParam("place"), NewParam[string]("text")),
		NewFunction("resave",
			"For `fix`: save the subject's file as `\"utf-8\"` without a byte order mark, or with `\"lf\"` line ends.",
			func(c Call) (Edit, error) { return Edit{At: c.Subject().At, SaveAs: c.Text(0)}, nil }, saveAs),
		NewFunction("resaveFile", "For `fix`: like `resave`, for the file that a fact stands in.",
			func(c Call) (Edit, error) {
				at, err := onePlace(c.Args[0])
				return Edit{At: at, SaveAs: c.Text(1)}, err
			}, placesParam("place"), saveAs),
	}
}

// withAnchorOf puts a field's anchor before the text that replaces it, since aliases refer to that.
func withAnchorOf(fact any, text string) string {
	field, ok := fact.(*tree.Field)
	if !ok || field == nil || field.Anchor == "" || !strings.HasPrefix(field.Source(), "&") || strings.HasPrefix(text, "&") {
		return text
	}
	return "&" + field.Anchor + " " + text
}

func onePlace(fact any) (Span, error) {
	at := spansOf(fact)
	if len(at) != 1 || at[0].File() == nil {
		return Span{}, fmt.Errorf("want one fact that stands in a file")
	}
	return at[0], nil
}
