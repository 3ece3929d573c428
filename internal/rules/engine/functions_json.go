package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// jsonFunction stands in for that of expr, which would blame the pack for a mistake in the data.
func jsonFunction() *expression.Function {
	return NewFunction("fromJSON",
		"The value that a JSON text holds. A mistake in the text of a file is reported at its line there.",
		fromJSON, NewParam[string]("text"))
}

func fromJSON(c Call) (value any, err error) {
	text := c.Text(0)
	err = json.Unmarshal([]byte(text), &value)
	if err == nil {
		return value, nil
	}
	offset := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = max(int(syntax.Offset)-1, 0)
	}
	for _, file := range c.Subject().read {
		if file.Text == text {
			return nil, source.Errorf(file.Span(offset, offset), "this is not valid JSON: %v", err)
		}
	}
	line := strings.Count(text[:offset], "\n") + 1
	return nil, fmt.Errorf("line %d of the text is not valid JSON: %w", line, err)
}
