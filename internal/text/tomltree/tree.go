// Package tomltree reads TOML into a tree in which every key and value knows its
// place. The TOML library decodes the values, but keeps no positions.
package tomltree

import (
	"errors"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// Parse returns the root table. A table with a header has the position of its key. A date or
// a time is a string, as it is written. The error is a [*source.Error].
func Parse(f *source.File) (*tree.Field, error) {
	if err := checkSize(f); err != nil {
		return nil, err
	}
	var values map[string]any
	if _, err := toml.Decode(f.Text, &values); err != nil {
		return nil, explain(f, err)
	}
	root := tree.At(f.Span(0, 0))
	s := &scanner{file: f, text: f.Text}
	s.document(root)
	if s.unnamed != nil { // TOML allows it, but the library loses values under it.
		return nil, source.Errorf(s.unnamed.Key.Span, "this key is empty; give it a name")
	}
	fill(root, values)
	return root, nil
}

func explain(f *source.File, err error) error {
	syntax, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return source.Errorf(f.At(1, 1), "invalid TOML: %v", err)
	}
	start := min(max(syntax.Position.Start, 0), len(f.Text))
	end := min(start+max(syntax.Position.Len, 0), len(f.Text))
	at := f.Span(start, end)
	return source.Errorf(at, "invalid TOML: %s%s", syntax.Message, f.PasteHint(at.Line))
}

// fill gives a field that the scanner has placed the value that the library decoded.
func fill(field *tree.Field, value any) {
	field.Style = styleOf(field.Written, value)
	switch v := value.(type) {
	case map[string]any:
		for key, entry := range v {
			child := childOf(field, tree.Token{Span: field.Span, Text: key})
			fill(child, entry)
			v[key] = child.Value
		}
		field.Type, field.Value = tree.Mapping, v
	case []map[string]any:
		fillItems(field, v)
	case []any:
		fillItems(field, v)
	case string:
		field.Type, field.Text, field.Value = tree.String, v, v
	case int64:
		field.Type, field.Text, field.Value = tree.Number, field.Written, int(v)
	case float64:
		field.Type, field.Text, field.Value = tree.Number, field.Written, v
	case bool:
		field.Type, field.Text, field.Value = tree.Boolean, field.Written, v
	default: // A date or a time.
		field.Type, field.Text, field.Value = tree.String, field.Written, field.Written
	}
}

func fillItems[T any](list *tree.Field, values []T) {
	for i, value := range values {
		if i == len(list.List) {
			addItem(list, list.Span)
		}
		fill(list.List[i], value)
	}
	list.SetItems(list.List)
}

// styleOf returns the name that YAML has for the way a value is written.
func styleOf(written string, value any) string {
	switch value.(type) {
	case string:
		if strings.HasPrefix(written, "'") {
			return "single"
		}
		return "double"
	case map[string]any, []map[string]any, []any:
		if strings.IndexAny(written, "[{") == 0 {
			return "flow"
		}
		return "block"
	}
	return "plain"
}

func addItem(list *tree.Field, at source.Span) *tree.Field {
	item := tree.At(at)
	list.List = append(list.List, item)
	return item
}

// childOf returns a table's entry, which it adds at the key if there is none yet.
func childOf(table *tree.Field, key tree.Token) *tree.Field {
	if child := table.Fields[key.Text]; child != nil {
		return child
	}
	if table.Fields == nil {
		table.Fields = map[string]*tree.Field{}
	}
	child := addItem(table, key.Span)
	child.SetKey(key)
	table.Fields[key.Text] = child
	return child
}
