package engine

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/sys/memo"
	"github.com/skillcheck/skillcheck/internal/text/search"
)

// A pattern is one or more patterns or words, each with a name.
type pattern struct {
	*search.Pattern
	names []string
}

func patternParam() expression.Param {
	return expression.Param{
		Name: "pattern", Wants: "pattern",
		Accepts: func(t reflect.Type) bool {
			switch t.Kind() {
			case reflect.String, reflect.Slice, reflect.Map:
				return true
			}
			return t == reflect.TypeFor[*pattern]()
		},
		Prepare:        func(value any) (any, error) { return compilePattern(value) },
		RefuseConstant: refusePattern,
	}
}

func wordsParam() expression.Param {
	p := NewParam[[]string]("words")
	p.RefuseConstant = refuseEmptyList
	p.Prepare = func(value any) (any, error) {
		words := value.([]string)
		return cachedPattern("words", words, words, func() (*search.Pattern, error) { return search.Words(words), nil })
	}
	return p
}

// refuseEmptyList catches a search that can find nothing. A parameter may be empty, until a repository fills it.
func refuseEmptyList(value any, isLiteral bool) error {
	if list, isList := value.([]any); isList && isLiteral && len(list) == 0 {
		return errors.New("the list is empty, so nothing would ever be found; fill it, or take it from a parameter")
	}
	return nil
}

// refusePattern also catches a pattern that is written as in JavaScript, such as /todo/i.
func refusePattern(value any, isLiteral bool) error {
	_, sources, _ := sourcesOf(value) // A wrong type is reported when it is compiled.
	for _, source := range sources {
		if err := search.CheckWrittenRE2(source); err != nil {
			return err
		}
	}
	return refuseEmptyList(value, isLiteral)
}

func compilePattern(value any) (*pattern, error) {
	if compiled, ok := value.(*pattern); ok {
		return compiled, nil
	}
	names, sources, err := sourcesOf(value)
	if err != nil {
		return nil, err
	}
	return cachedPattern("re2", names, sources, func() (*search.Pattern, error) { return search.Compile(sources...) })
}

// sourcesOf takes a pattern, a list of them, or a table from names to them.
// An entry of a table is switched off by making it empty.
func sourcesOf(value any) (names, sources []string, err error) {
	switch v := value.(type) {
	case string:
		return []string{v}, []string{v}, nil
	case map[string]any, map[string]string:
		table, err := to[map[string]string](v)
		if err != nil {
			return nil, nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if table[name] != "" {
				names, sources = append(names, name), append(sources, table[name])
			}
		}
		return names, sources, nil
	}
	sources, err = to[[]string](value)
	return sources, sources, err
}

func compileJS(source, flags string) (*pattern, error) {
	names := []string{source}
	return cachedPattern("js"+flags, names, names, func() (*search.Pattern, error) { return search.CompileJS(source, flags) })
}

// patterns spares compiling a computed pattern again for each subject.
var patterns memo.Table[*pattern]

func cachedPattern(syntax string, names, sources []string, compile func() (*search.Pattern, error)) (*pattern, error) {
	key := strings.Join(slices.Concat([]string{syntax}, names, sources), "\x00")
	return patterns.Get(key, func() (*pattern, error) {
		compiled, err := compile()
		if err != nil {
			return nil, err
		}
		return &pattern{compiled, names}, nil
	})
}
