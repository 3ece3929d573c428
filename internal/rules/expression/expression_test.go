package expression

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

type book struct {
	Title  string            `expr:"title"`
	Tags   map[string]string `expr:"tags"`
	Pages  []int             `expr:"pages" lazy:"NeedPages"`
	Sold   *int              `expr:"sold"`
	Sequel *book             `expr:"sequel" lazy:"NeedOthers"`
	Shelf  map[string]*book  `expr:"shelf" lazy:"NeedOthers"`
	Secret string

	fills int
}

func (b *book) NeedPages() {
	b.fills++
	b.Pages = []int{3, 1, 2}
}

func (b *book) NeedOthers() {
	b.fills++
	b.Sequel = b
	b.Shelf = map[string]*book{"a": b}
}

func textOf(name, code string) Text {
	return Text{Code: code, Locate: source.FromString(name, code).Span}
}

func setUp() (*Compiler, Environment) {
	c := NewCompiler([]*Function{{
		Name: "shout", Params: []Param{{Name: "words", Type: reflect.TypeFor[[]string]()}}, Result: reflect.TypeFor[string](),
		Call: func(_ *Run, args []any) (any, error) {
			return strings.ToUpper(strings.Join(args[0].([]string), " ")), nil
		},
	}})
	return c, Environment{
		Variables: map[string]Type{"book": c.TypeOf(reflect.TypeFor[*book]())},
		Params:    map[string]any{"limit": 2, "words": []string{"a", "b"}, "pattern": "^D"},
		Macros: map[string]Macro{
			"longest": {Body: textOf("longest", "max(book.pages)")},
			"over":    {Params: []string{"list", "n"}, Body: textOf("over", "let m = n; filter(list, # > m)")},
			"loop":    {Body: textOf("loop", "loop + 1")},
			"typo":    {Body: textOf("typo", "1 + book.titel")},
		},
	}
}

func eval(ctx context.Context, code string, b *book) (any, error) {
	c, env := setUp()
	program, err := c.Compile(textOf("rule", code), env)
	if err != nil {
		return nil, err
	}
	run := NewRun(ctx, nil)
	run.Set("book", b)
	return run.Eval(program)
}

func newBook() *book {
	return &book{Title: "Dune", Tags: map[string]string{"b": "2", "a": "1", "c": "3"}, Secret: "hidden"}
}

func TestValues(t *testing.T) {
	for code, want := range map[string]string{
		`book.pages`:                                 "3, 1, 2",
		`book.sequel.sequel.pages[0]`:                "3",
		`book?.sequel?.pages`:                        "3, 1, 2",
		`map(concat([book], []), len(#.pages))`:      "3",
		`let k = "pages"; concat([book], [])[0][k]`:  "3, 1, 2",
		`get(book, "pages")`:                         "3, 1, 2",
		`get(book, "Secret") == nil`:                 "true",
		`keys(book.tags)`:                            "a, b, c",
		`values(book.tags)`:                          "1, 2, 3",
		`toJSON(toPairs(book.tags)[0])`:              `["a","1"]`,
		`keys(groupBy(1..11, #))[9]`:                 "10",
		`uniq([1, "1", 1, [2], [2]])`:                "1, 1, 2",
		`string(book)`:                               `{"sold":null,"tags":{"a":"1","b":"2","c":"3"},"title":"Dune"}`,
		`[book.tags.z == "", book.tags.z == nil]`:    "true, true",
		`[book.tags.z ?? "none", book.tags.a ?? ""]`: "none, 1",
		`[book.sold == nil, book.sold ?? 7]`:         "true, 7",
		`shout(params.words) + shout(["c"])`:         "A BC",
		`book.pages | map(string(#)) | shout()`:      "3 1 2",
		`book.title matches params.pattern`:          "true",
		`1 < params.limit < longest`:                 "true",
		`let m = 1; over(over(book.pages, m), 2)`:    "3",
		`map(book.pages, len(over(book.pages, #)))`:  "0, 2, 1",
		`let shout = ["a"]; let book = shout(shout); let book = book + "!"; book`: "A!",
		`shout(["a" + book.title + "b"])`:                                         "ADUNEB",
		`1 < len(shout(["ab"])) < longest`:                                        "true",
		`2 / 3`:                                                                   "0.667",
		`[book.shelf.a.title, book.shelf.z.title, book.shelf?.z.title, book?.shelf["z"]?.title]`:       "Dune, , , ",
		`[book.shelf.z == nil, book.shelf.a != nil, get(book.shelf, "z") == nil, "z" in book.shelf]`:   "true, true, true, false",
		`let held = {shelf: book.shelf}; held.shelf.a.title + held.shelf.z.title`:                      "Dune",
		`let held = {shelf: book.shelf}; map(["a", "z"], [held.shelf[#].title, held.shelf[#] == nil])`: "Dune, false, , true",
		`map(flatten([[book], [[book.sequel]], flatten({a: 1}.z)]), len(#.pages))`:                     "3, 3",
		`map(["a", "z"], # in params.words) | concat([book.title not in params.words])`:                "true, false, true",
	} {
		value, err := eval(t.Context(), code, newBook())
		if got := Format(value); err != nil || got != want {
			t.Errorf("%s = %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestMissingValues(t *testing.T) {
	const data = `let data = fromJSON("{\"n\": 1, \"s\": \"text\"}"); `
	for _, code := range []string{
		`book.tags?.z == nil && book.tags?.a != nil && book?.tags?.z == nil`,
		`(book.tags?.z ?? "none") == "none" && (book.tags?.["z"] ?? "none") == "none"`,
		`(book.tags.y ?? book.tags.z) == nil && (book.tags.y ?? book.tags.z ?? "none") == "none"`,
		`(book.title == "" ? book.tags.a : book.tags.z) == nil`,
		`let owner = book.tags.z; owner == nil`,
		`let owner = book.tags.z; owner == "" && owner == nil`,
		`let owner = book.tags.a; owner != "" && owner != nil`,
		`book.shelf.z?.title == nil && book.shelf.z.title == nil && book.shelf.a?.title != nil`,
		`(book.shelf.z.title ?? "none") == "none" && (book.title ?? "none") == "Dune"`,
		`book?.sold == nil && (book?.sold ?? 7) == 7`,
		data + `data.z == "" && data?.z == "" && data.z.y == nil && data.s != "" && data.n != ""`,
		data + `all(data.z, false) && !any(data.z.y, true) && len(data.z) == 0 && len(data.s) == 4`,
		data + `filter(data.z, true) == [] && map(data?.z, 1) == [] && len(filter(data.z, true)) == 0 && join(data.z) == ""`,
	} {
		if value, err := eval(t.Context(), code, newBook()); err != nil || value != true {
			t.Errorf("%s = %v, %v", code, value, err)
		}
	}
	for code, want := range map[string]string{
		`all(data.n, true)`: "all wants a list, not float",
		`any(data.s, true)`: "any wants a list, not string",
		`data.z > 1`:        "nil > int",
		`lower(data.z)`:     "want string, not nil",
	} {
		if _, err := eval(t.Context(), data+code, newBook()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %q", code, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for code, want := range map[string]string{
		`book.titel`:                               `rule:1:6: book has no field "titel"; did you mean "title"?`,
		"true &&\n  `中文` == bok.title":             `rule:2:11: unknown name "bok"; did you mean "book"?`,
		`filter([1], # > 0)[0] + book.sequel.sold`: `book.sequel.sold is unknown`,
		`book.Secret`:                              `has no field "Secret"`,
		`book.Need`:                                `has no field "Need"`,
		`"a" contains "/sorry/i"`:                  "slashes and all",
		`book.NeedPages()`:                         "facts have no methods",
		`let f = book; f()`:                        `unknown function "f"`,
		`shuot(["a"])`:                             `rule:1:1: unknown function "shuot"; did you mean "shout"?`,
		`shout(1)`:                                 "rule:1:7: shout wants list of string for words, not int",
		`shout()`:                                  "shout is given 0 arguments",
		`shout(map(book.pages, #))`:                "want string, not int",
		`params.limt`:                              `unknown parameter "limt"; did you mean "limit"?`,
		`params[book.title]`:                       "read by its name",
		`typo`:                                     `typo:1:10: book has no field "titel"`,
		`loop`:                                     "loop is defined in terms of itself",
		strings.Repeat("0 < (", 40) + "true" + strings.Repeat(" ? 1 : 0) < 2", 40): "too large",
		`over(1)`:                          "over takes (list, n)",
		`spell.check(book)`:                `unknown provider "spell"`,
		`book.title matches "\bx"`:         "backspace",
		"book.title matches `(`":           "missing closing )",
		`now()`:                            "now",
		`$env`:                             "$env",
		`book.title +`:                     "rule:1:",
		`book.sold != 3`:                   "book.sold is unknown",
		`book.pages[9]`:                    "index out of range",
		`len(1..100000000)`:                "memory budget exceeded",
		`len(repeat("abcdefgh", 9999999))`: "memory budget exceeded",
		`let a = repeat("x", 999999); let b = map(1..999, a); toJSON(b)`: "memory budget exceeded",
	} {
		if _, err := eval(t.Context(), code, newBook()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func TestFactsAreFilledOnlyWhenRead(t *testing.T) {
	b := newBook()
	if _, err := eval(t.Context(), `book.title == "x" && len(book.pages) > 0`, b); err != nil || b.fills != 0 {
		t.Errorf("filled %d times, error %v", b.fills, err)
	}
}

func TestLoopsEnd(t *testing.T) {
	const endless = `let n = 1..9000; all(n, all(n, all(n, # > 0)))`
	t.Run("at the deadline", func(t *testing.T) {
		t.Parallel()
		if _, err := eval(t.Context(), endless, newBook()); !errors.Is(err, ErrDeadline) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("with the context", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := eval(ctx, endless, newBook()); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestTemplates(t *testing.T) {
	for code, want := range map[string]string{
		"plain": "plain",
		`{{book.title}}: {{ {"a": {"b": "}}"}}.a.b }}!`: "Dune: }}!",
		"ab {{ book.titel }}":                           `rule:1:12: book has no field "titel"`,
		"ab {{ book":                                    "rule:1:4: this {{ has no }}",
	} {
		c, env := setUp()
		run, got := NewRun(t.Context(), nil), ""
		run.Set("book", newBook())
		template, err := c.Template(textOf("rule", code), env)
		if err == nil {
			got, err = run.Render(template)
		}
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && got != want {
			t.Errorf("%s = %q, %v; want %q", code, got, err, want)
		}
	}
}
