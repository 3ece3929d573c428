package frontmatter

import (
	"math"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// A cursor turns the parser's lines and columns into offsets. It is quickest
// when they come in file order.
type cursor struct {
	text                 string
	start                int
	offset, line, column int
}

func (r *reader) cursor(start, end int) *cursor {
	return &cursor{text: r.file.Text[:end], start: start, offset: start, line: 1, column: 1}
}

func (c *cursor) seek(line, column int) int {
	if line < c.line || line == c.line && column < c.column {
		c.offset, c.line, c.column = c.start, 1, 1
	}
	for c.offset < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
		c.column++
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' { // The parser breaks lines at all of these.
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}

// children returns the fields of a mapping or the items of a list that ends before limit.
func (r *reader) children(c *cursor, parent *yaml.Node, limit int) []*Field {
	step := 1
	if parent.Kind == yaml.MappingNode {
		step = 2
	}
	flow := parent.Style&yaml.FlowStyle != 0
	list := make([]*Field, 0, len(parent.Content)/step)
	for i := 0; i+step <= len(parent.Content); i += step {
		var key Token
		if node := parent.Content[i]; step == 2 {
			start := min(c.seek(node.Line, node.Column), limit)
			if node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
				start += len(properties(c.text[start:limit]))
			}
			key = Token{Span: r.file.Span(start, scalarEnd(c.text[:limit], node, start, flow)), Text: yamltree.Resolve(node).Value}
		}
		node := parent.Content[i+step-1]
		start, end := min(c.seek(node.Line, node.Column), limit), limit
		if i+step < len(parent.Content) {
			ahead, next := *c, parent.Content[i+step]
			end = min(max(ahead.seek(next.Line, next.Column), start), limit)
		}
		field := r.value(c, node, start, end, flow)
		field.Name, field.Key = key.Text, key
		list = append(list, field)
	}
	return list
}

func (r *reader) value(c *cursor, node *yaml.Node, start, limit int, inFlow bool) *Field {
	target, text := yamltree.Resolve(node), c.text[:limit]
	field := &Field{Present: true, Style: styleOf(node), Anchor: node.Anchor, Text: target.Value}
	if node.Style&yaml.TaggedStyle != 0 {
		field.Tag = node.Tag
	} else if node.Value != "" && strings.HasPrefix(text[start:], "! ") {
		field.Tag = "!" // The parser keeps no trace of this one.
	}
	var end int
	if len(node.Content) > 0 {
		field.List = r.children(c, node, limit)
		_, end = field.List[len(field.List)-1].Offsets()
		field.collect(node.Kind)
	} else {
		end = scalarEnd(text, node, start, inFlow)
		field.Type, field.Value = typed(target)
	}
	if field.Style == "flow" {
		end += strings.IndexAny(text[end:], "]}") + 1
	}
	field.Span = r.file.Span(start, max(start, end))
	field.Written = field.Source()
	if field.Style == "plain" && !inFlow {
		rest, _, _ := strings.Cut(text[end:], "\n")
		if comment := strings.TrimSpace(rest); strings.HasPrefix(comment, "#") {
			at := end + strings.IndexByte(rest, '#')
			field.Comment = r.token(at, at+len(comment))
			if start == end {
				start = at
			}
			field.Uncut = r.token(start, at+len(comment))
			field.Uncut.Text = unfold(field.Uncut.Text)
		}
	}
	return field
}

// collect makes the value of a mapping or a list out of its children.
func (f *Field) collect(kind yaml.Kind) {
	if kind == yaml.MappingNode {
		f.Type = "mapping"
		f.Fields, f.Value = index(f.List)
		return
	}
	items := make([]any, len(f.List))
	for i := range f.List {
		items[i] = f.List[i].Value
	}
	f.Type, f.Value = "list", items
}

// scalarEnd returns where the scalar or alias at start ends, at the latest with text.
func scalarEnd(text string, node *yaml.Node, start int, inFlow bool) int {
	switch styleOf(node) {
	case "flow":
		return start
	case "alias":
		return min(start+1+len(node.Value), len(text))
	case "single", "double":
		open := start + max(strings.IndexAny(text[start:], `'"`), 0)
		return open + quotedLength(text[open:])
	case "literal", "folded":
		end := start
		for l := range lines(text, start, len(text)) {
			if content := strings.TrimSpace(l.text); l.start == start || content != "" && l.next > l.end() && l.text[0] == ' ' {
				end = l.end()
			}
		}
		return end
	}
	if strings.HasPrefix(text[start:], node.Value) && (node.Value != "" || node.Anchor == "" && node.Style == 0 || inFlow) {
		return start + len(node.Value)
	}
	// The value is folded or follows an anchor or a tag, so look for its words in turn.
	end := start
	if node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
		end += max(strings.IndexAny(text[start:], " \t\n"), 0)
	}
	for word := range strings.FieldsSeq(node.Value) {
		if at := strings.Index(text[end:], word); at >= 0 {
			end += at + len(word)
		}
	}
	return end
}

// quotedLength returns the length of the quoted scalar that text starts with.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return len(text)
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

// typed returns the type of a node and a value that JSON can hold. Dates and
// infinities stay strings.
func typed(node *yaml.Node) (string, any) {
	switch node = yamltree.Resolve(node); node.Kind {
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			_, items[i] = typed(item)
		}
		return "list", items
	case yaml.MappingNode:
		entries := make(map[string]any, len(node.Content)/2)
		for i := 0; i+1 < len(node.Content); i += 2 {
			_, entries[yamltree.Resolve(node.Content[i]).Value] = typed(node.Content[i+1])
		}
		return "mapping", entries
	}
	switch node.ShortTag() {
	case "!!null":
		return "null", nil
	case "!!bool":
		return "boolean", strings.EqualFold(node.Value, "true")
	case "!!int":
		if n := 0; node.Decode(&n) == nil {
			return "number", n
		}
	case "!!float":
		if n := 0.0; node.Decode(&n) == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			return "number", n
		}
	}
	return "string", node.Value
}

// unfold joins the lines of a value with spaces.
func unfold(text string) string {
	var parts []string
	for l := range strings.Lines(text) {
		if l = strings.TrimSpace(l); l != "" {
			parts = append(parts, l)
		}
	}
	return strings.Join(parts, " ")
}
