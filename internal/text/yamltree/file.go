package yamltree

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// ParseFile reads a whole file of YAML as data. An alias has the children of its anchor, and "<<"
// gives way to the fields that it merges in. A file without a value, a key that is not text and
// a key twice in one mapping are errors, of type [*source.Error].
func ParseFile(file *source.File) (*tree.Field, error) {
	node, err := Parse(file.Text)
	if syntax, ok := errors.AsType[*SyntaxError](err); ok {
		return nil, explain(file, syntax)
	}
	if node == nil {
		return nil, source.Errorf(file.At(1, 1), "the file holds only comments")
	}
	root := Convert(file, 0, len(file.Text), node)
	if err := (anchors{}).expand(node, root); err != nil {
		return nil, err
	}
	return root, nil
}

func explain(file *source.File, syntax *SyntaxError) error {
	at := file.At(syntax.Line, syntax.Column)
	if syntax.Limit {
		return source.Errorf(at, "%s", syntax.Message)
	}
	hint := file.PasteHint(syntax.Line)
	if strings.HasPrefix(strings.TrimLeft(file.Line(syntax.Line), " "), "\t") {
		hint = "; indent with spaces, not tabs"
	}
	return source.Errorf(at, "invalid YAML: %s%s", syntax.Message, hint)
}

// anchors holds the field of each anchored value so far.
type anchors map[*yaml.Node]*tree.Field

// expand follows the aliases and merges in a field that was converted from node.
func (a anchors) expand(node *yaml.Node, field *tree.Field) error {
	if node.Anchor != "" {
		a[node] = field
	}
	switch node.Kind {
	case yaml.AliasNode:
		if target := a[node.Alias]; target != nil { // The anchor may be on a key, which has no children.
			field.List, field.Fields, field.Value = target.List, target.Fields, target.Value
		}
	case yaml.SequenceNode:
		for i, item := range field.List {
			if err := a.expand(node.Content[i], item); err != nil {
				return err
			}
		}
		field.SetItems(field.List)
	case yaml.MappingNode:
		return a.expandMapping(node, field)
	}
	return nil
}

func (a anchors) expandMapping(node *yaml.Node, mapping *tree.Field) error {
	var own, merged []*tree.Field
	for i, field := range mapping.List {
		key := Resolve(node.Content[2*i])
		if key.Kind != yaml.ScalarNode {
			return source.Errorf(field.Key.Span, "a key must be text; put quotes around a value that starts with {")
		}
		if err := a.expand(node.Content[2*i+1], field); err != nil {
			return err
		}
		switch {
		case key.ShortTag() != "!!merge":
			own = append(own, field)
		case field.Type == tree.List:
			merged = append(merged, field.List...)
		default:
			merged = append(merged, field)
		}
	}
	fields, err := merge(own, merged)
	if err != nil {
		return err
	}
	mapping.SetFields(fields)
	return tree.CheckUnique(own)
}

// merge returns a mapping's own fields, followed by each field of the others whose name is still free.
func merge(own, others []*tree.Field) ([]*tree.Field, error) {
	fields := slices.Clone(own)
	taken, _ := tree.Index(own)
	for _, other := range others {
		if other.Type != tree.Mapping {
			return nil, source.Errorf(other.Span, "<< can merge only objects, not %s", tree.Noun(other.Type))
		}
		for _, field := range other.List {
			if taken[field.Name] == nil {
				taken[field.Name] = field
				fields = append(fields, field)
			}
		}
	}
	return fields, nil
}
