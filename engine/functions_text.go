package engine

import (
	"errors"
	"fmt"
	"math"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tokens"
)

func textFunctions(mask func(string) string) []*expression.Function {
	text := param[string]("text")
	return []*expression.Function{
		function("countBytes", "The size of a text in UTF-8. `len` counts characters.",
			func(c call) (int, error) { return len(c.text(0)), nil }, text),
		function("countTokens", "An estimate of a text's tokens: one for four bytes, or for a Chinese character.",
			func(c call) (int, error) { return tokens.Estimate(c.text(0)), nil }, text),
		function("nfkc", "A text in Unicode's normal form NFKC.",
			func(c call) (string, error) { return norm.NFKC.String(c.text(0)), nil }, text),
		function("shorten", "A text cut to at most `length` characters, of which the last is `…`. It is masked before it is cut.",
			func(c call) (string, error) { return source.ShortenMasked(c.text(0), c.number(1), mask), nil },
			text, param[int]("length")),
		function("mask", "A text with stars for its secrets, for a message that splits the text or changes its case.",
			func(c call) (string, error) { return mask(c.text(0)), nil }, text),
		function("closest", "The choice that is at most `edits` typing mistakes from a word, or `\"\"`. "+
			"Letter case, `-` and `_` do not count.",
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
			func(c call) (string, error) { return fmt.Sprintf("%.0f%%", math.Round(c.args[0].(float64)*100)), nil },
			param[float64]("share")),
	}
}

// Mask returns a text with stars for its secrets, as [Options] say. Code that gathers
// facts calls it before it splits a text into words that a message may show.
func (p *Policy) Mask(text string) string {
	if p.options.Mask == nil {
		return redact.Mask(text)
	}
	return p.options.Mask(text)
}
