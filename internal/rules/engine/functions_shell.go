package engine

import (
	"errors"
	"reflect"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/shell"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func shellFunctions() []*expression.Function {
	code := expression.Param{Name: "code", Wants: "text or fact", Accepts: func(t reflect.Type) bool {
		return t.Kind() == reflect.String || t.Kind() == reflect.Interface || t.Implements(reflect.TypeFor[positioned]())
	}}
	return []*expression.Function{
		NewFunction("parseShell", "The commands in a text, or in the `text` of a fact such as a file, a code block or a field, as Bash reads them.",
			parseShell, code),
		NewFunction("shellStatus", "On which commands the exit status of some shell code rests.",
			func(c Call) (*shell.Status, error) { return shell.StatusOf(c.Text(0)), nil }, NewParam[string]("code")),
	}
}

func parseShell(c Call) (*shell.Script, error) {
	if code, ok := c.Args[0].(string); ok {
		return shell.Parse(code, Span{}), nil
	}
	fact, isFact := c.Args[0].(positioned)
	code, hasText := expression.Get(c.Args[0], "text").(string)
	if !isFact || !hasText {
		return nil, errors.New("want a text, or a fact that has one")
	}
	at := fact.Location()
	if file := at.File(); file != nil && at == file.Whole() && code == file.Text {
		return source.Derive(file, func() *shell.Script { return shell.Parse(code, at) }), nil // Several rules ask for a script.
	}
	return shell.Parse(code, at), nil
}
