package engine

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"reflect"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/schema"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// openingLines is how much of a long fact identifies it, so that an edit far down in it makes no new finding.
const openingLines = 3

// identify returns [Finding.Item]: the digest of what was forbidden, where its line and its message may not tell it.
// Baselines store it, so the way it is worked out must not change.
func (e *evaluation) identify(item any) string {
	isTold := e.message != nil && e.message.Reads["it"]
	switch item := item.(type) {
	case Match:
		return digestWords(item.Text)
	case int, float64:
		return digest(fmt.Sprint(item))
	case map[string]any:
		if !isTold {
			texts := maps.Clone(item)
			maps.DeleteFunc(texts, func(_ string, value any) bool { return reflect.ValueOf(value).Kind() != reflect.String })
			return digest(fmt.Sprint(texts))
		}
	case schema.Violation:
		if inList := item.Item(); inList != nil { // Its line may be a lone brace, and its text has no index.
			return e.identify(inList)
		}
	case positioned:
		at := e.run.Subject.(*Subject).locate(item)
		if at.File() == nil {
			return ""
		}
		if lines := strings.SplitN(strings.TrimSpace(at.Source()), "\n", openingLines+1); len(lines) > 1 {
			opening := strings.Join(lines[:min(len(lines), openingLines)], " ")
			if name := nameOf(item); !strings.Contains(opening, name) { // Objects with sorted keys often open alike.
				opening += " " + name
			}
			return digestWords(opening)
		}
	default:
		if given, isItem := itemOf(item); isItem && given.Text != "" && !isTold {
			return digestWords(given.Text)
		}
	}
	return ""
}

// identifyAll returns the [Finding.Item] of a finding that stands for several items.
func (e *evaluation) identifyAll(items []any) string {
	var all strings.Builder
	for _, item := range items {
		at := e.run.Subject.(*Subject).locate(item)
		all.WriteString(digest(fmt.Sprint(path.Base(at.Path), at.Source(), keyOf(item), e.identify(item))))
	}
	return digest(all.String())
}

// nameOf returns the name or the id that an object has, or "".
func nameOf(item positioned) string {
	if object, ok := item.(*tree.Field); ok {
		if name := cmp.Or(object.Fields["name"], object.Fields["id"]); name != nil {
			return name.Text
		}
	}
	return ""
}

func digestWords(text string) string { return digest(strings.Join(strings.Fields(text), " ")) }
