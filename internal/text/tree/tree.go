// Package tree holds data in which every key and value knows its position.
// Frontmatter, JSON, YAML and TOML all parse into it.
package tree

import "github.com/skillcheck/skillcheck/internal/text/source"

// MaxDepth is how deeply the values of any format may nest.
const MaxDepth = 100

// The values of [Field.Type].
const (
	String  = "string"
	Number  = "number"
	Boolean = "boolean"
	Null    = "null"
	List    = "list"
	Mapping = "mapping"
)

// A Field is a key and its value, or an item of a list. Its position is the value's.
type Field struct {
	source.Span
	// Present is false for a field that the file does not have.
	Present bool `expr:"present"`
	// Name is the key, or "" for an item of a list.
	Name string `expr:"name"`
	// Key is the key with its own position.
	Key Token `expr:"key"`
	// Text is a scalar without its quotes and never converted, so 1.10 stays
	// "1.10". It is "" for a list or a mapping.
	Text string `expr:"text"`
	// Type is "string", "number", "boolean", "null", "list" or "mapping".
	Type string `expr:"type"`
	// Style is "plain", "single", "double", "literal" or "folded" for a scalar,
	// "block" or "flow" for a list or a mapping, and "alias" for *name.
	Style string `expr:"style"`
	// Value is the value as it appears in the data.
	Value any `expr:"value"`
	// Written is the value as it stands in the file, with any quotes or brackets.
	Written string `expr:"written"`
	// Broken reports that the value is not valid YAML, and was read as it seems to be meant.
	Broken bool `expr:"broken"`
	// Anchor is the name that &name gives to the value, or "".
	Anchor string `expr:"anchor"`
	// Tag is the value's explicit YAML tag, such as "!!str", or "".
	Tag string `expr:"tag"`
	// Comment is the comment that ends an unquoted value, from its "#". Its text is "" if there is none.
	Comment Token `expr:"comment"`
	// Uncut is an unquoted value together with that comment.
	Uncut Token `expr:"uncut"`
	// Fields holds the fields of a mapping by key.
	Fields map[string]*Field `expr:"fields"`
	// List holds the fields of a mapping or the items of a list, in file order.
	List []*Field `expr:"list"`

	// Doc is the comment on the lines just above a key of TOML.
	Doc string
}

// A Token is a piece of text with its position.
type Token struct {
	source.Span
	// Text is what it says.
	Text string `expr:"text"`
}

// TokenAt returns the text between two offsets into a file's Text.
func TokenAt(file *source.File, start, end int) Token {
	return Token{Span: file.Span(start, end), Text: file.Text[start:end]}
}

// At returns a field that is written at a span, and has no value yet.
func At(span source.Span) *Field {
	return &Field{Span: span, Present: true, Written: span.Source()}
}

// SetKey names f.
func (f *Field) SetKey(key Token) {
	f.Name, f.Key = key.Text, key
}

// SetItems makes f a list. The items must have their values.
func (f *Field) SetItems(items []*Field) {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = item.Value
	}
	f.Type, f.List, f.Value = List, items, values
}

// SetFields makes f a mapping. The fields must have their names and values.
func (f *Field) SetFields(fields []*Field) {
	f.Type, f.List = Mapping, fields
	f.Fields, f.Value = Index(fields)
}

// Index returns fields and their values by name. Of two with one name, it takes the last.
func Index(fields []*Field) (map[string]*Field, map[string]any) {
	byName := make(map[string]*Field, len(fields))
	values := make(map[string]any, len(fields))
	for _, field := range fields {
		byName[field.Name] = field
		values[field.Name] = field.Value
	}
	return byName, values
}

// CheckUnique returns a [*source.Error] at the first of the fields whose name an earlier one has.
func CheckUnique(fields []*Field) error {
	lines := map[string]int{}
	for _, field := range fields {
		if line, seen := lines[field.Name]; seen {
			return source.Errorf(field.Key.Span, "%q is already set on line %d; keep one of the two", field.Name, line)
		}
		lines[field.Name] = field.Key.Line
	}
	return nil
}

// Noun returns what a message calls a value of a type.
func Noun(valueType string) string {
	switch valueType {
	case String:
		return "text"
	case Number:
		return "a number"
	case Boolean:
		return "true or false"
	case Null:
		return "null"
	case List:
		return "a list"
	case Mapping:
		return "an object"
	}
	return "nothing"
}
