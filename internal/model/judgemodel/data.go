package judgemodel

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/plainjson"
)

// Data returns a value as JSON, the only form in which a model is shown text that is not ours.
// No such text can end the string that holds it. Redact it first, since escapes can hide a secret
// from a pattern.
func Data(value any) string {
	var text strings.Builder
	if err := plainjson.NewEncoder(&text, " ").Encode(value); err != nil {
		panic(err) // Callers pass strings, numbers and what JSON was decoded into.
	}
	return text.String()
}
