package consult

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/launch"
	"github.com/skillcheck/skillcheck/internal/model"
)

// Data returns a value as JSON, the only form in which a model is shown text that is not ours.
// No such text can end the string that holds it. Redact it first, since escapes can hide a secret
// from a pattern.
func Data(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		panic(err) // Callers pass strings, numbers and what JSON was decoded into.
	}
	return text.String()
}

// A Schema is a JSON Schema in the subset that both APIs take.
type Schema map[string]any

// Plain returns the schema of a string, integer or boolean.
func Plain(kind string) Schema { return Schema{"type": kind} }

// OneOf returns the schema of a choice among strings.
func OneOf(choices ...string) Schema { return Schema{"type": "string", "enum": choices} }

// List returns the schema of an array.
func List(item Schema) Schema { return Schema{"type": "array", "items": item} }

// Object returns the schema of an object with exactly these keys, which a model writes in
// alphabetical order.
func Object(keys map[string]Schema) Schema {
	return Schema{"type": "object", "properties": keys, "required": slices.Sorted(maps.Keys(keys)), "additionalProperties": false}
}

func (s Schema) String() string { return Data(s) }

// Lasting reports that a model or an agent has failed in a way that the next question would too.
func Lasting(err error) bool {
	if failure, ok := errors.AsType[*launch.Error](err); ok {
		return failure.Reason != launch.TimedOut && failure.Reason != launch.Failed
	}
	return slices.ContainsFunc([]error{model.ErrAuth, model.ErrQuota, model.ErrRateLimited, model.ErrUnavailable},
		func(kind error) bool { return errors.Is(err, kind) })
}
