package judgemodel

import (
	"maps"
	"slices"
)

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
