package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

// maxMatches bounds one search. To stop there silently would let the rest pass unchecked.
const maxMatches = 100_000

// A Match is a place at which a search found something.
type Match struct {
	Span
	// Text is what matched.
	Text string `expr:"text"`
	// Name is the pattern's key if the patterns are a table, and else the pattern or word itself.
	Name string `expr:"name"`
	// Groups holds the whole match and then each group in parentheses.
	Groups []string `expr:"groups"`
	// Before is what precedes it on its line, up to 200 bytes.
	Before string `expr:"before"`
	// After is what follows it on its line, up to 200 bytes.
	After string `expr:"after"`
}

func searchFunctions() []*expression.Function {
	where := placesParam("where")
	acceptsPlaces := where.Accepts
	where.Wants = "glob or facts"
	where.Accepts = func(t reflect.Type) bool { return t.Kind() == reflect.String || acceptsPlaces(t) }
	where.Prepare = func(value any) (any, error) {
		if _, ok := value.(string); ok {
			return checkGlob(value)
		}
		return value, nil
	}
	where.RefuseField = refuseContent
	grep := func(c Call) ([]Match, error) { return c.search(maxMatches + 1) }
	return []*expression.Function{
		NewFunction("grep", "Each match of a pattern in the text files that match a glob, "+
			"or in a fact or a list of facts with positions.",
			grep, where, patternParam()),
		NewFunction("regex", "Whether `grep` finds anything.",
			func(c Call) (bool, error) {
				matches, err := c.search(1)
				return len(matches) > 0, err
			}, where, patternParam()),
		NewFunction("words", "Like `grep`, for a list of words and phrases in any letter case. A Latin word matches only as a whole.",
			grep, where, wordsParam()),
		NewFunction("capture", "The first match of a pattern in a text and then each of its groups, or an empty list.",
			func(c Call) ([]string, error) {
				matches, err := c.Args[1].(*pattern).FindAll(c.Text(0), 1)
				if len(matches) == 0 {
					return []string{}, err
				}
				return matches[0].Groups, err
			}, NewParam[string]("text"), patternParam()),
		NewFunction("jsPattern",
			"A pattern in JavaScript's syntax, with lookaround and backreferences, for the functions above.",
			func(c Call) (any, error) { return compileJS(c.Text(0), c.Text(1)) },
			NewParam[string]("source"), NewParam[string]("flags")),
		NewFunction("within", "Whether a fact starts inside another, or inside any of a list.",
			func(c Call) (bool, error) {
				inner := spansOf(c.Args[0])
				return len(inner) == 1 && slices.ContainsFunc(spansOf(c.Args[1]), func(outer Span) bool {
					at, _ := inner[0].Offsets()
					start, end := outer.Offsets()
					return outer.Path == inner[0].Path && start <= at && at < end
				}), nil
			}, placesParam("fact"), placesParam("others")),
	}
}

// refuseContent catches a text given in place of a glob. It would match no file, and so the rule would always pass.
func refuseContent(field string) error {
	if !slices.Contains([]string{"text", "raw", "description", "prompt", "output"}, field) {
		return nil
	}
	return fmt.Errorf("a string is taken for a glob of files; write ….%s matches `pattern`, or pass a fact with a position", field)
}

// placesParam takes a fact with a position, or a list of them.
func placesParam(name string) expression.Param {
	return expression.Param{Name: name, Wants: "facts", Accepts: func(t reflect.Type) bool {
		if t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		return t.Kind() == reflect.Interface || t.Implements(reflect.TypeFor[positioned]())
	}}
}

// spansOf returns the position of a fact, or of each in a list. What has none gives the zero Span.
func spansOf(value any) []Span {
	if fact, ok := value.(positioned); ok {
		return []Span{fact.Location()}
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return nil
	}
	spans := make([]Span, list.Len())
	for i := range spans {
		item := list.Index(i)
		if item.Kind() == reflect.Struct {
			item = item.Addr() // This spares a copy.
		}
		if fact, ok := item.Interface().(positioned); ok {
			spans[i] = fact.Location()
		}
	}
	return spans
}

func (c Call) search(limit int) ([]Match, error) {
	places, err := c.places(c.Args[0])
	if err != nil {
		return nil, err
	}
	p, matches := c.Args[1].(*pattern), []Match{}
	for _, place := range places {
		found, err := p.FindAll(place.Source(), limit-len(matches))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place.Path, err)
		}
		offset, _ := place.Offsets()
		for _, m := range found {
			matches = append(matches, newMatch(place.File(), offset+m.Start, offset+m.End, p.names[m.Index], m.Groups))
		}
		if len(matches) > maxMatches {
			return nil, fmt.Errorf("more than %d matches", maxMatches)
		}
		if err := c.Err(); err != nil || len(matches) == limit {
			return matches, err
		}
	}
	return matches, nil
}

// places returns the stretches of text that a search looks at.
func (c Call) places(where any) ([]Span, error) {
	glob, ok := where.(string)
	if !ok {
		if list, ok := where.([]any); ok {
			for i, item := range list {
				if _, ok := item.(positioned); !ok {
					return nil, fmt.Errorf("item %d of the list has no position", i+1)
				}
			}
		}
		return slices.DeleteFunc(spansOf(where), func(s Span) bool { return s.File() == nil }), nil
	}
	names, err := c.matching(glob)
	var places []Span
	for _, name := range names {
		file, err := c.Subject().admit(name)
		if err != nil {
			return nil, err
		}
		if file != nil {
			places = append(places, file.Whole())
		}
	}
	return places, err
}

func newMatch(file *File, start, end int, name string, groups []string) Match {
	const context = 200
	before := file.Text[max(start-context, 0):start]
	after, _, _ := strings.Cut(file.Text[end:min(end+context, len(file.Text))], "\n")
	return Match{
		Span: file.Span(start, end), Text: file.Text[start:end], Name: name, Groups: groups,
		Before: strings.ToValidUTF8(before[strings.LastIndexByte(before, '\n')+1:], ""), After: strings.ToValidUTF8(after, ""),
	}
}
