package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Text returns a string. A number or a boolean reads as it is written, since
// authors leave ids and versions unquoted.
func (n *Node) Text() (string, error) {
	if n.Kind == String || n.Kind == Number || n.Kind == Bool {
		return n.field.Text, nil
	}
	return "", n.mismatch(String.String())
}

// Bool returns a boolean.
func (n *Node) Bool() (bool, error) {
	if n.Kind != Bool {
		return false, n.mismatch(Bool.String())
	}
	return strings.EqualFold(n.field.Text, "true"), nil
}

// Float returns a finite number.
func (n *Node) Float() (float64, error) {
	if n.Kind != Number {
		return 0, n.mismatch(Number.String())
	}
	value, ok := number(n.field.Text)
	if !ok {
		return 0, n.mismatch(Number.String())
	}
	return value, nil
}

// Int returns a whole number.
func (n *Node) Int() (int, error) {
	const largestExact = 1 << 53
	value, err := n.Float()
	if err != nil || value != math.Trunc(value) || math.Abs(value) > min(largestExact, math.MaxInt) {
		return 0, n.mismatch("a whole number")
	}
	return int(value), nil
}

// OneOf returns text that is among the choices.
func (n *Node) OneOf(choices ...string) (string, error) {
	text, err := n.Text()
	if err != nil || n.optional || slices.Contains(choices, text) {
		return text, err
	}
	return "", n.Errorf("%s cannot be %q%s", n.subject(), source.Shorten(text, 40), source.Suggest(text, choices))
}

// Items returns the items of a list.
func (n *Node) Items() ([]*Node, error) {
	if n.Kind != List {
		return nil, n.mismatch(List.String())
	}
	return n.children(), nil
}

// Texts returns a list of strings. A lone string reads as a list of one.
func (n *Node) Texts() ([]string, error) {
	if n.Kind == String {
		return []string{n.field.Text}, nil
	}
	items, err := n.Items()
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, item := range items {
		text, err := item.Text()
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// Fields returns the values of an object in the file's order, each with its Key.
func (n *Node) Fields() ([]*Node, error) {
	if n.Kind != Object {
		return nil, n.mismatch(Object.String())
	}
	return n.children(), nil
}

// Only checks that n is an object with no keys but these.
func (n *Node) Only(keys ...string) error {
	fields, err := n.Fields()
	for _, field := range fields {
		if !slices.Contains(keys, field.Key) {
			return source.Errorf(field.KeyAt, "unknown key %q%s", source.Shorten(field.Key, 40), source.Suggest(field.Key, keys))
		}
	}
	return err
}

// Value returns n as plain data: nil, bool, int, float64, string, []any or
// map[string]any.
func (n *Node) Value() any {
	switch n.Kind {
	case Bool:
		return strings.EqualFold(n.field.Text, "true")
	case Number:
		if whole, err := n.Int(); err == nil {
			return whole
		}
		if fraction, err := n.Float(); err == nil {
			return fraction
		}
		return n.field.Text
	case String:
		return n.field.Text
	case List:
		items := make([]any, len(n.field.List))
		for i, child := range n.children() {
			items[i] = child.Value()
		}
		return items
	case Object:
		fields := make(map[string]any, len(n.field.List))
		for _, child := range n.children() {
			fields[child.Key] = child.Value()
		}
		return fields
	default:
		return nil
	}
}

// mismatch explains why n is not what is wanted, or returns nil if n may be absent.
func (n *Node) mismatch(wanted string) error {
	switch {
	case n.optional:
		return nil
	case n.Kind == Missing:
		return n.missing()
	case n.Kind == String:
		return n.Errorf("%s must be %s, not the text %q", n.subject(), wanted, source.Shorten(n.field.Text, 40))
	case n.Kind == Number || n.Kind == Bool:
		return n.Errorf("%s must be %s, not %s", n.subject(), wanted, source.Shorten(n.field.Text, 40))
	}
	return n.Errorf("%s must be %s, not %s", n.subject(), wanted, n.Kind)
}

func (n *Node) missing() error {
	fields, err := n.parent.Fields()
	if err != nil {
		return err
	}
	for _, field := range fields {
		if hint := source.DidYouMean(field.Key, []string{n.Key}); hint != "" {
			return source.Errorf(field.KeyAt, "unknown key %q%s", field.Key, hint)
		}
	}
	return n.Errorf("%q is missing", n.Key)
}

// number reads the finite numbers of JSON and YAML.
func number(text string) (float64, bool) {
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return value, !math.IsInf(value, 0) && !math.IsNaN(value)
	}
	whole, err := strconv.ParseInt(text, 0, 64)
	return float64(whole), err == nil
}
