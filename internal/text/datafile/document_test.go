package datafile

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func headline(err error) string {
	if err == nil {
		return ""
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

func TestFormatsReadAlike(t *testing.T) {
	want := []any{map[string]any{"id": 1, "q": "周报\n\"x\"", "ok": true, "rate": 0.5, "tags": []any{"a", nil}}}
	const object = `{"id": 1, "q": "\u5468报\n\"x\"", "ok": true, "rate": 5e-1, "tags": ["a", null]}`
	for path, text := range map[string]string{
		"a.json":  "[" + object + "]",
		"b.JSON":  "\uFEFF[\r\n" + object + "\r\n]\r\n",
		"c.jsonl": "\n" + object + "\n\n",
		"d.yaml":  "- id: 1\n  q: |-\n    周报\n    \"x\"\n  ok: True\n  rate: .5\n  tags: [a, ~]\n",
		"e.yml":   "- <<: [{id: 2, ok: true}, {ok: false, rate: 0.5}]\n  id: 0x1\n  q: \"周报\\n\\\"x\\\"\"\n  tags: [a, null]\n",
	} {
		root, err := Parse(source.FromString(path, text))
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if got := root.Value(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v", path, got)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                    `a.json:1:1: the file is empty`,
		"[1,\n]":                 `a.json:1:3: JSON allows no comma before ]; remove it`,
		"[{}\n{}]":               `a.json:2:1: expected a comma or ], found '{'`,
		"{\"a\": [1\n":           `a.json:1:7: this [ is never closed`,
		"{'a': 1}":               `a.json:1:2: expected a key in double quotes, found '\''; JSON needs straight double quotes`,
		`{"周"：1}`:                `a.json:1:5: expected a colon, found '：'; JSON needs ASCII punctuation`,
		"// set\n[]":             `a.json:1:1: expected a value, found '/'; JSON has no comments`,
		"[True]":                 `a.json:1:2: JSON spells this true`,
		`["\d+"]`:                `a.json:1:3: JSON has no such escape; write \\ for a backslash`,
		`["C:\users"]`:           `a.json:1:2: \u needs four hex digits; write \\ for a backslash`,
		"[\"a\nb\"]":             `a.json:1:2: this text has no closing quote on its line; write \n for a line break`,
		"{\"a\":1,\n\"a\":2}":    `a.json:2:1: "a" is already set on line 1; keep one of the two`,
		"[] []":                  `a.json:1:4: expected nothing after the JSON value, found '['`,
		strings.Repeat("[", 200): `a.json:1:102: the JSON nests more than 100 levels deep`,
		"{}\n{\"a\":\n{}\n":      `a.jsonl:2:6: expected a value, but the JSON ends here`,
		"# nothing\n":            `a.yaml:1:1: the file holds only comments`,
		"a: 1\na: 2\n":           `a.yaml:2:1: "a" is already set on line 1; keep one of the two`,
		"a: {{ b }}\n":           `a.yaml:1:5: a key must be text; put quotes around a value that starts with {`,
		"a: 1\nb: c: d\n":        `a.yaml:2:5: invalid YAML: mapping values are not allowed in this context`,
	} {
		path, _, _ := strings.Cut(want, ":")
		if _, err := Parse(source.FromString(path, text)); headline(err) != want {
			t.Errorf("%q:\n got %s\nwant %s", text, headline(err), want)
		}
	}
}

func TestAccessors(t *testing.T) {
	root, err := Parse(source.FromString("a.yaml", "promt: hi\nmax: 1.5\nok: 'yes'\nsplit: heldout\nfiles: [a, [b]]\nnote:\n"))
	if err != nil {
		t.Fatal(err)
	}
	outcome := func(value any, err error) any {
		if err != nil {
			return headline(err)
		}
		return value
	}
	for _, test := range []struct{ got, want any }{
		{outcome(root.Get("query", "promt").Text()), "hi"},
		{outcome(root.Get("max").Text()), "1.5"},
		{outcome(root.Get("max").Float()), 1.5},
		{outcome(root.Get("promt").Texts()), []string{"hi"}},
		{outcome(root.Optional("note").Int()), 0},
		{outcome(root.Optional("input").Optional("op").OneOf("add")), ""},
		{outcome(root.Get("prompt").Text()), `a.yaml:1:1: unknown key "promt"; did you mean "prompt"?`},
		{outcome(root.Get("input").Get("user").Text()), `a.yaml:1:1: "input" is missing`},
		{outcome(root.Get("note").Text()), `a.yaml:6:6: "note" must be text, not null`},
		{outcome(root.Get("max").Int()), `a.yaml:2:6: "max" must be a whole number, not 1.5`},
		{outcome(root.Optional("ok").Bool()), `a.yaml:3:5: "ok" must be true or false, not the text "yes"`},
		{outcome(root.Get("max").Optional("x").Text()), `a.yaml:2:6: "max" must be an object, not 1.5`},
		{outcome(root.Get("split").OneOf("train", "held-out")), `a.yaml:4:8: "split" cannot be "heldout"; did you mean "held-out"?`},
		{outcome(root.Get("files").Texts()), `a.yaml:5:12: each item of "files" must be text, not a list`},
		{outcome(root.Items()), `a.yaml:1:1: the file must be a list, not an object`},
		{outcome(nil, root.Only("promt", "max")), `a.yaml:3:1: unknown key "ok"; use one of promt, max`},
	} {
		if !reflect.DeepEqual(test.got, test.want) {
			t.Errorf("got %v, want %v", test.got, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, -2.5e3, "x\u00e9", true, null]}`)
	f.Add("a: &x {b: 1}\nc: {<<: *x}\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.json", "a.jsonl", "a.yaml", "a.toml"} {
			file := source.FromString(path, text)
			root, err := Parse(file)
			if err != nil {
				if _, ok := errors.AsType[*source.Error](err); !ok || headline(err) == "" {
					t.Fatalf("%s: error without a position: %v", path, err)
				}
				continue
			}
			if _, err := json.Marshal(root.Value()); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			if path == "a.json" && !json.Valid([]byte(file.Text)) {
				t.Fatal("accepted invalid JSON")
			}
		}
	})
}
