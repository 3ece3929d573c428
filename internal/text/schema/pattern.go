package schema

import (
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// A pattern is a regular expression in JavaScript's syntax, which is that of JSON Schema.
type pattern struct {
	*search.Pattern
	written string
}

// A failedSearch is the panic by which a pattern ends [Schema.Validate], since the library takes no error from it.
type failedSearch struct{ err error }

func compilePattern(written string) (jsonschema.Regexp, error) {
	compiled, err := search.CompileJS(written, "u")
	return pattern{compiled, written}, err
}

func (p pattern) String() string { return p.written }

func (p pattern) MatchString(text string) bool {
	matches, err := p.FindAll(text, 1)
	if err != nil {
		panic(failedSearch{err})
	}
	return len(matches) > 0
}
