package expression

import (
	"maps"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Template is text with expressions between {{ and }}.
type Template struct {
	// Reads is [Program.Reads] of all its expressions.
	Reads map[string]bool

	literals []string // one more than programs
	programs []*Program
}

// Template compiles a template.
func (c *Compiler) Template(text Text, env Environment) (*Template, error) {
	t := &Template{Reads: map[string]bool{}}
	for at := 0; ; {
		literal, rest, found := strings.Cut(text.Code[at:], "{{")
		t.literals = append(t.literals, literal)
		if !found {
			return t, nil
		}
		start := at + len(literal) + len("{{")
		length := closingBraces(rest)
		if length < 0 {
			return nil, source.Errorf(text.Locate(start-len("{{"), start), "this {{ has no }}")
		}
		program, err := c.Compile(Text{
			Code:   rest[:length],
			Locate: func(from, to int) source.Span { return text.Locate(start+from, start+to) },
		}, env)
		if err != nil {
			return nil, err
		}
		t.programs = append(t.programs, program)
		maps.Copy(t.Reads, program.Reads)
		at = start + length + len("}}")
	}
}

// closingBraces finds the }} that is outside strings and braces, or returns -1.
func closingBraces(code string) int {
	var quote byte
	depth := 0
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case quote != 0 && quote != '`' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '{':
			depth++
		case depth <= 0 && strings.HasPrefix(code[i:], "}}"):
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}

// Render returns the template's text with each value as [Format] shows it.
func (r *Run) Render(t *Template) (string, error) {
	var text strings.Builder
	text.WriteString(t.literals[0])
	for i, program := range t.programs {
		value, err := r.Eval(program)
		if err != nil {
			return "", err
		}
		text.WriteString(Format(value))
		text.WriteString(t.literals[i+1])
	}
	return text.String(), nil
}
