package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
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
		NewFunction("edit", "For `fix`: put a text in the place of a fact. A field keeps its anchor, and one that is a text stays so, unless it is given its own text, a boolean or other syntax.",
			func(c Call) (Edit, error) {
				at, err := onePlace(c.Args[0])
				return Edit{At: at, Text: writtenFor(c.Args[0], c.Text(1))}, err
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

// ownSyntax matches a text that is more than a bare scalar, or that is meant as no text.
var ownSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^["'\[{&*!|>]|\n|^(?:true|false|null|)$`) })

// writtenFor returns what to write in a fact's place so that it reads as a text. Aliases refer to a field's anchor.
func writtenFor(fact any, text string) string {
	field, ok := fact.(*tree.Field)
	if !ok || field == nil || strings.HasPrefix(text, "&") {
		return text
	}
	_, err := strconv.ParseFloat(text, 64)
	needsQuotes := err == nil || field.Style == "single" || field.Style == "double"
	if field.Type == tree.String && needsQuotes && text != field.Text && !ownSyntax().MatchString(text) {
		text, _ = plainjson.Line(text) // A text always has a JSON form, which YAML and TOML read too.
	}
	if start, end := field.Offsets(); start == end && field.File() != nil && strings.HasSuffix(field.File().Text[:start], ":") {
		return " " + text // The key has no value yet.
	}
	if field.Anchor != "" && strings.HasPrefix(field.Source(), "&") {
		return "&" + field.Anchor + " " + text
	}
	return text
}

func onePlace(fact any) (Span, error) {
	at := spansOf(fact)
	if len(at) != 1 || at[0].File() == nil {
		return Span{}, fmt.Errorf("want one fact that stands in a file")
	}
	return at[0], nil
}
