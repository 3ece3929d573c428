package yamltree

import (
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// Convert gives positions to a root that [Parse] read from between two offsets into a file's Text.
// The tree is as it is written: a key may stand twice, "<<" is a key like any other, and an
// alias has a value but no children.
func Convert(file *source.File, start, end int, root *yaml.Node) *tree.Field {
	c := converter{file: file, cursor: newCursor(file, start, end)}
	return c.value(root, c.seek(root.Line, root.Column), end, false)
}

// A converter goes through one document in file order. Its methods take a limit, which is
// the offset at which whatever follows their node starts.
type converter struct {
	file *source.File
	cursor
}

func (c *converter) value(node *yaml.Node, start, limit int, inFlow bool) *tree.Field {
	text := c.text[:limit]
	field := &tree.Field{Present: true, Style: styleOf(node), Anchor: node.Anchor, Text: Resolve(node).Value}
	if node.Style&yaml.TaggedStyle != 0 {
		field.Tag = node.Tag
	} else if node.Value != "" && strings.HasPrefix(text[start:], "! ") {
		field.Tag = "!" // The parser keeps no trace of this one.
	}
	var end int
	if len(node.Content) == 0 {
		end = scalarEnd(text, node, start, inFlow)
		field.Type, field.Value = Typed(node)
	} else {
		c.addChildren(field, node, limit)
		_, end = field.List[len(field.List)-1].Offsets()
	}
	if field.Style == "flow" {
		end += strings.IndexAny(text[end:], "]}") + 1
	}
	field.Span = c.file.Span(start, max(start, end))
	field.Written = field.Source()
	if field.Style == "plain" && !inFlow {
		c.addComment(field, limit)
	}
	return field
}

// addChildren makes field a mapping or a list, as parent is.
func (c *converter) addChildren(field *tree.Field, parent *yaml.Node, limit int) {
	isMapping := parent.Kind == yaml.MappingNode
	inFlow := parent.Style&yaml.FlowStyle != 0
	var children []*tree.Field
	for rest := parent.Content; len(rest) > 0; rest = rest[1:] {
		var key tree.Token
		if isMapping {
			key = c.key(rest[0], limit, inFlow)
			rest = rest[1:]
		}
		start := min(c.seek(rest[0].Line, rest[0].Column), limit)
		end := limit
		if len(rest) > 1 {
			ahead := c.cursor
			end = min(max(ahead.seek(rest[1].Line, rest[1].Column), start), limit)
		}
		child := c.value(rest[0], start, end, inFlow)
		child.SetKey(key)
		children = append(children, child)
	}
	if isMapping {
		field.SetFields(children)
	} else {
		field.SetItems(children)
	}
}

func (c *converter) key(node *yaml.Node, limit int, inFlow bool) tree.Token {
	start := min(c.seek(node.Line, node.Column), limit)
	if hasProperties(node) {
		start += len(Properties(c.text[start:limit]))
	}
	end := scalarEnd(c.text[:limit], node, start, inFlow)
	return tree.Token{Span: c.file.Span(start, end), Text: Resolve(node).Value}
}

// addComment notes the comment that follows an unquoted value on its line, if there is one.
func (c *converter) addComment(field *tree.Field, limit int) {
	start, end := field.Offsets()
	rest, _, _ := strings.Cut(c.text[end:limit], "\n")
	comment := strings.TrimSpace(rest)
	if !strings.HasPrefix(comment, "#") {
		return
	}
	at := end + strings.IndexByte(rest, '#')
	if start == end {
		start = at
	}
	field.Comment = tree.TokenAt(c.file, at, at+len(comment))
	field.Uncut = tree.TokenAt(c.file, start, at+len(comment))
	field.Uncut.Text = Unfold(field.Uncut.Text)
}

func styleOf(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.AliasNode:
		return "alias"
	case node.Style&yaml.FlowStyle != 0:
		return "flow"
	case node.Kind != yaml.ScalarNode:
		return "block"
	case node.Style&yaml.SingleQuotedStyle != 0:
		return "single"
	case node.Style&yaml.DoubleQuotedStyle != 0:
		return "double"
	case node.Style&yaml.LiteralStyle != 0:
		return "literal"
	case node.Style&yaml.FoldedStyle != 0:
		return "folded"
	}
	return "plain"
}

// Typed returns the type of a node and a value that JSON can hold. Dates and
// infinities stay strings.
func Typed(node *yaml.Node) (string, any) {
	node = Resolve(node)
	switch node.Kind {
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			_, items[i] = Typed(item)
		}
		return tree.List, items
	case yaml.MappingNode:
		entries := make(map[string]any, len(node.Content)/2)
		for pair := range slices.Chunk(node.Content, 2) {
			_, entries[Resolve(pair[0]).Value] = Typed(pair[1])
		}
		return tree.Mapping, entries
	}
	switch node.ShortTag() {
	case "!!null":
		return tree.Null, nil
	case "!!bool":
		return tree.Boolean, strings.EqualFold(node.Value, "true")
	case "!!int":
		var n int
		if node.Decode(&n) == nil {
			return tree.Number, n
		}
	case "!!float":
		var n float64
		if node.Decode(&n) == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			return tree.Number, n
		}
	}
	return tree.String, node.Value
}

// Unfold joins the lines of a value with spaces.
func Unfold(text string) string {
	var parts []string
	for l := range strings.Lines(text) {
		l = strings.TrimSpace(l)
		if l != "" {
			parts = append(parts, l)
		}
	}
	return strings.Join(parts, " ")
}
