package schema

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

var neighbours = map[string]string{
	"name.json":      `{"type": "string"}`,
	"../shared.yaml": "$defs: {id: {type: integer}}",
	"bad.json":       "{\n\"type\": 5}",
}

func read(name string) (*tree.Field, error) {
	if neighbours[name] == "" {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return datafile.ParseTree(source.FromString(name, neighbours[name]))
}

// check returns a line for each violation in a YAML text, or else the error.
func check(t *testing.T, schema, data string) string {
	t.Helper()
	parse := func(name, text string) *tree.Field {
		root, err := datafile.ParseTree(source.FromString(name, text))
		if err != nil {
			t.Fatal(err)
		}
		return root
	}
	compiled, err := Compile("schema.json", parse("schema.json", schema), read)
	if err != nil {
		return err.Error()
	}
	violations, err := compiled.Validate(parse("data.yaml", data))
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, v := range violations {
		lines = append(lines, fmt.Sprintf("%d:%d %s", v.Line, v.Column, v.Keyword))
	}
	return strings.Join(lines, ", ")
}

func TestViolationsPointAtTheirPlaces(t *testing.T) {
	for _, c := range []struct{ schema, data, want string }{
		{`{"properties": {"a": {"type": "integer"}}}`, "a: 1", ""},
		{`{"required": ["a", "b"]}`, "c: 1", "1:1 required, 1:1 required"},
		{`{"additionalProperties": false}`, "a: 1\nb: 2", "1:1 additionalProperties, 2:1 additionalProperties"},
		{`{"additionalProperties": {"items": {"minimum": 2}}}`, "a/b:\n  - 2\n  - 1", "3:5 minimum"},
		{`{"anyOf": [{"type": "string"}, {"properties": {"a": {"const": 1}}}]}`, "b: 1\na: 2", "2:4 const"},
		{`{"anyOf": [{"type": "string"}, {"type": "array"}]}`, "a: 2", "1:1 anyOf"},
		{`{"items": {"pattern": "^(?!claude-)"}}`, "- mine\n- claude-x", "2:3 pattern"},
		{`{"items": {"format": "email"}}`, "- nobody", "1:3 format"},
		{`{"items": {"$ref": "name.json"}}`, "- 1", "1:3 type"},
		{`{"$id": "https://example.com/a/s.json", "items": {"$ref": "name.json"}}`, "- 1", "1:3 type"},
		{`{"items": {"$ref": "../shared.yaml#/$defs/id"}}`, "- x", "1:3 type"},
		{`{"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"type": "string"}]}`, "- 1\n- 2", "1:3 type"},
	} {
		if got := check(t, c.schema, c.data); got != c.want {
			t.Errorf("%s on %q: got %q, want %q", c.schema, c.data, got, c.want)
		}
	}
}

func TestBadSchemasAreErrors(t *testing.T) {
	for schema, want := range map[string]string{
		"{\n\"required\": true}":                    "schema.json:2:13: the schema is not valid",
		`{"$ref": "bad.json"}`:                      "bad.json:2:9: the schema is not valid",
		`{"$ref": "gone.json"}`:                     "gone.json: file does not exist",
		`{"$ref": "#/$defs/gone"}`:                  "the schema is not valid",
		`{"$ref": "https://example.com/name.json"}`: "is not fetched",
		`{"$ref": "file:///name.json"}`:             "is not fetched",
		`{"pattern": "("}`:                          "the schema is not valid",
	} {
		if got := check(t, schema, "a: 1"); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", schema, got, want)
		}
	}
}
