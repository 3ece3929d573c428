package pack

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tomltree"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

type node = *tree.Field

// A reader takes typed values from nodes, and keeps the first mistake.
type reader struct{ err error }

func (r *reader) fail(at source.Span, format string, args ...any) {
	if r.err == nil {
		r.err = source.Errorf(at, format, args...)
	}
}

func as[T any](r *reader, n node, want string) T {
	value, ok := n.Value.(T)
	if !ok {
		subject := n.Name
		if subject == "" {
			subject = "this item"
		}
		r.fail(n.Span, "%s must be %s", subject, want)
	}
	return value
}

func (r *reader) text(n node) string { return as[string](r, n, "a string") }

func (r *reader) name(n node) Name { return Name{r.text(n), n.Span} }

func (r *reader) table(n node) map[string]any { return as[map[string]any](r, n, "a table") }

func (r *reader) entries(n node) []node {
	if r.table(n) == nil {
		return nil
	}
	return n.List
}

func (r *reader) items(n node) []node {
	as[[]any](r, n, "a list")
	if r.err != nil {
		return nil
	}
	return n.List
}

func (r *reader) names(n node) []Name {
	names := []Name{}
	for _, item := range r.items(n) {
		names = append(names, r.name(item))
	}
	return names
}

func (r *reader) texts(n node) map[string]string {
	texts := map[string]string{}
	for _, entry := range r.entries(n) {
		texts[entry.Name] = r.text(entry)
	}
	return texts
}

func (r *reader) code(n node) *expression.Text {
	locate := func(start, end int) source.Span { return tomltree.Locate(n, start, end) }
	return &expression.Text{Code: r.text(n), Locate: locate}
}

func (r *reader) choice(n node, what string, choices ...string) string {
	word := r.text(n)
	if !slices.Contains(choices, word) {
		r.fail(n.Span, "unknown %s %q%s", what, word, source.Suggest(word, choices))
	}
	return word
}

// keys maps the keys that a table may have to what reads them.
type keys map[string]func(node)

func (r *reader) each(table node, known keys) {
	for _, entry := range r.entries(table) {
		if read := known[entry.Name]; read != nil {
			read(entry)
		} else {
			r.fail(entry.Key.Span, "unknown key %q%s", entry.Name, source.Suggest(entry.Name, slices.Sorted(maps.Keys(known))))
		}
	}
}

// into returns a reader of one key that stores the value.
func into[T any](target *T, read func(node) T) func(node) {
	return func(n node) { *target = read(n) }
}

func keyOf(n node) Name { return Name{n.Name, n.Key.Span} }

// isWord reports whether s is made of letters, digits and the given marks.
func isWord(s, marks string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool {
		return !isLetterOrDigit(c) && !strings.ContainsRune(marks, c)
	})
}
