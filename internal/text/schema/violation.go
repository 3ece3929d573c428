package schema

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// A Violation is a place at which data does not fit its schema.
type Violation struct {
	source.Span
	// Text names the value and says what is wrong with it.
	Text string `expr:"text"`
	// Keyword is the keyword of the schema that it breaks, such as "required".
	Keyword string `expr:"keyword"`

	item *tree.Field
}

// Item returns the item of the outermost list in which it lies, or nil.
func (v Violation) Item() *tree.Field { return v.item }

// Validate returns the violations in a tree, in file order.
func (s *Schema) Validate(root *tree.Field) (violations []Violation, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failedSearch:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	err = s.compiled.Validate(root.Value)
	if failure, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return violationsOf(failure, root), nil
	}
	return nil, err
}

// violationsOf returns at least one violation.
func violationsOf(failure *jsonschema.ValidationError, root *tree.Field) []Violation {
	c := collector{root: root, printer: message.NewPrinter(language.English)}
	violations := c.collect(failure)
	slices.SortFunc(violations, func(a, b Violation) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Text, b.Text))
	})
	return slices.Compact(violations)
}

// A collector turns the library's tree of failures into a list.
type collector struct {
	root    *tree.Field
	printer *message.Printer
}

func (c collector) collect(failure *jsonschema.ValidationError) []Violation {
	field := c.fieldAt(failure.InstanceLocation)
	var violations []Violation
	switch broken := failure.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		for _, name := range broken.Properties {
			one := &kind.AdditionalProperties{Properties: []string{name}}
			violations = append(violations, c.violation(failure, one, placeOfKey(field, name)))
		}
	case *kind.Required:
		for _, name := range broken.Missing {
			violations = append(violations, c.violation(failure, &kind.Required{Missing: []string{name}}, placeOf(field)))
		}
	case *kind.PropertyNames:
		violations = append(violations, c.violation(failure, broken, placeOfKey(field, broken.Property)))
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			violations = append(violations, c.collect(cause)...)
		}
	case *kind.AnyOf, *kind.OneOf:
		violations = c.nearestChoice(failure)
	}
	if len(violations) == 0 {
		return []Violation{c.violation(failure, failure.ErrorKind, placeOf(field))}
	}
	return violations
}

// nearestChoice returns the violations of the one alternative that takes a value of this type.
// If there are more or none, one violation tells what each of them wants.
func (c collector) nearestChoice(failure *jsonschema.ValidationError) []Violation {
	place := placeOf(c.fieldAt(failure.InstanceLocation))
	var fitting [][]Violation
	var wants []string
	for _, choice := range failure.Causes {
		violations := c.collect(choice)
		wants = append(wants, violations[0].Text)
		if violations[0].Keyword != "type" || violations[0].Span != place {
			fitting = append(fitting, violations)
		}
	}
	if len(fitting) == 1 {
		return fitting[0]
	}
	whole := c.violation(failure, failure.ErrorKind, place)
	if len(wants) > 0 {
		const longest = 400
		whole.Text += " (" + strings.Join(slices.Compact(wants), "; or ") + ")"
		whole.Text = source.Shorten(whole.Text, longest)
	}
	return []Violation{whole}
}

func (c collector) violation(failure *jsonschema.ValidationError, broken jsonschema.ErrorKind, at source.Span) Violation {
	v := Violation{Span: at, Text: broken.LocalizedString(c.printer), Keyword: strings.Join(broken.KeywordPath(), "/")}
	// An index is left out, since a baseline compares messages and an item may move.
	var names []string
	for depth, name := range failure.InstanceLocation {
		if c.fieldAt(failure.InstanceLocation[:depth]).Type != tree.List {
			names = append(names, name)
		} else if v.item == nil {
			v.item = c.fieldAt(failure.InstanceLocation[:depth+1])
		}
	}
	if len(names) > 0 {
		v.Text = strings.Join(names, ".") + ": " + v.Text
	}
	return v
}

// fieldAt returns the field that some keys and indexes lead to, or the last one on the way that is written.
func (c collector) fieldAt(location []string) *tree.Field {
	field := c.root
	for _, name := range location {
		index, err := strconv.Atoi(name)
		switch {
		case field.Fields[name] != nil:
			field = field.Fields[name]
		case field.Type == tree.List && err == nil && index < len(field.List):
			field = field.List[index]
		default:
			return field
		}
	}
	return field
}

// placeOf returns a scalar's value, and of a list or a mapping the key, or else its start.
func placeOf(field *tree.Field) source.Span {
	if field.Type != tree.List && field.Type != tree.Mapping || field.File() == nil {
		return field.Span
	}
	if field.Key.File() != nil {
		return field.Key.Span
	}
	start, _ := field.Offsets()
	firstLine, _, _ := strings.Cut(field.Source(), "\n")
	return field.File().Span(start, start+len(firstLine))
}

func placeOfKey(mapping *tree.Field, name string) source.Span {
	if field := mapping.Fields[name]; field != nil {
		return field.Key.Span
	}
	return placeOf(mapping)
}
