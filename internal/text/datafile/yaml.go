package datafile

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

func parseYAML(file *source.File) (*Node, error) {
	root, err := yamltree.Parse(file.Text)
	if syntax, ok := errors.AsType[*yamltree.SyntaxError](err); ok && syntax.Limit {
		return nil, source.Errorf(file.At(syntax.Line, syntax.Column), "%s", syntax.Message)
	} else if ok {
		hint := file.PasteHint(syntax.Line)
		if strings.HasPrefix(strings.TrimLeft(file.Line(syntax.Line), " "), "\t") {
			hint = "; indent with spaces, not tabs"
		}
		return nil, source.Errorf(file.At(syntax.Line, syntax.Column), "invalid YAML: %s%s", syntax.Message, hint)
	}
	if root == nil {
		return nil, source.Errorf(file.At(1, 1), "the file holds only comments")
	}
	return fromYAML(file, root)
}

func fromYAML(file *source.File, written *yaml.Node) (*Node, error) {
	value := yamltree.Resolve(written)
	node := &Node{Span: yamlSpan(file, written), scalar: value.Value}
	var children []*Node
	switch value.Kind {
	case yaml.MappingNode:
		node.Kind = Object
		fields, err := yamlFields(file, value)
		if err != nil {
			return nil, err
		}
		children = fields
	case yaml.SequenceNode:
		node.Kind = List
		for _, item := range value.Content {
			child, err := fromYAML(file, item)
			if err != nil {
				return nil, err
			}
			children = append(children, child)
		}
	default:
		node.Kind = scalarKind(value)
	}
	return node, node.adopt(children)
}

// yamlFields returns the fields of a mapping, followed by those that a "<<" key
// merges in and that the mapping does not set itself.
func yamlFields(file *source.File, mapping *yaml.Node) ([]*Node, error) {
	var fields, merged []*Node
	set := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := yamltree.Resolve(pair[0])
		if key.Kind != yaml.ScalarNode {
			return nil, source.Errorf(yamlSpan(file, pair[0]), "a key must be text; put quotes around a value that starts with {")
		}
		field, err := fromYAML(file, pair[1])
		if err != nil {
			return nil, err
		}
		field.Key, field.KeyAt = key.Value, yamlSpan(file, pair[0])
		switch {
		case key.ShortTag() != "!!merge":
			fields, set[field.Key] = append(fields, field), true
		case field.Kind == List:
			merged = append(merged, field.children...)
		default:
			merged = append(merged, field)
		}
	}
	for _, object := range merged {
		if object.Kind != Object {
			return nil, object.Errorf("<< can merge only objects, not %s", object.Kind)
		}
		for _, field := range object.children {
			if !set[field.Key] {
				fields, set[field.Key] = append(fields, field), true
			}
		}
	}
	return fields, nil
}

func scalarKind(scalar *yaml.Node) Kind {
	switch scalar.ShortTag() {
	case "!!null":
		return Null
	case "!!bool":
		return Bool
	case "!!int", "!!float":
		if _, ok := number(scalar.Value); ok {
			return Number
		}
	}
	return String
}

// yamlSpan covers a scalar that is written as it reads. The parser does not say
// where other values end, so their span is empty.
func yamlSpan(file *source.File, node *yaml.Node) source.Span {
	start := file.Offset(node.Line, node.Column)
	for _, quote := range []string{"", `"`, "'"} {
		if written := quote + node.Value + quote; node.Value != "" && strings.HasPrefix(file.Text[start:], written) {
			return file.Span(start, start+len(written))
		}
	}
	return file.Span(start, start)
}
