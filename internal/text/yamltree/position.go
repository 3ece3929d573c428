package yamltree

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A cursor turns the parser's lines and columns into offsets. It is quickest
// when they come in file order.
type cursor struct {
	text                 string
	start                int
	offset, line, column int
}

// newCursor stands at the start of the YAML between two offsets into a file's Text.
func newCursor(file *source.File, start, end int) cursor {
	return cursor{text: file.Text[:end], start: start, offset: start, line: 1, column: 1}
}

// Offset returns where in a file the error lies, if the YAML came from between two offsets into its Text.
func (e *SyntaxError) Offset(file *source.File, start, end int) int {
	c := newCursor(file, start, end)
	return c.seek(e.Line, e.Column)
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

// scalarEnd returns where the scalar or alias at start ends, at the latest with text.
func scalarEnd(text string, node *yaml.Node, start int, inFlow bool) int {
	switch styleOf(node) {
	case "flow":
		return start
	case "alias":
		return min(start+1+len(node.Value), len(text))
	case "single", "double":
		open := start + max(strings.IndexAny(text[start:], `'"`), 0)
		return open + QuotedLength(text[open:])
	case "literal", "folded":
		return blockEnd(text, start)
	}
	if strings.HasPrefix(text[start:], node.Value) && (node.Value != "" || node.Anchor == "" && node.Style == 0 || inFlow) {
		return start + len(node.Value)
	}
	// The value is folded or follows an anchor or a tag, so look for its words in turn.
	end := start
	if hasProperties(node) {
		end += max(strings.IndexAny(text[start:], " \t\n"), 0)
	}
	for word := range strings.FieldsSeq(node.Value) {
		if at := strings.Index(text[end:], word); at >= 0 {
			end += at + len(word)
		}
	}
	return end
}

// blockEnd returns the end of the last line with text in the literal or folded scalar at start.
func blockEnd(text string, start int) int {
	end, at := start, start
	for line := range strings.Lines(text[start:]) {
		content, isWhole := strings.CutSuffix(line, "\n")
		if at == start || isWhole && strings.HasPrefix(content, " ") && strings.TrimSpace(content) != "" {
			end = at + len(content)
		}
		at += len(line)
	}
	return end
}

func hasProperties(node *yaml.Node) bool {
	return node.Anchor != "" || node.Style&yaml.TaggedStyle != 0
}

// QuotedLength returns the length of the quoted scalar that text starts with.
func QuotedLength(text string) int {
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

// Properties returns the anchor and the tag that text starts with, and the space after them.
func Properties(text string) string {
	rest := text
	for strings.IndexAny(rest, "&!") == 0 && strings.ContainsAny(rest, " \t\n") {
		rest = strings.TrimLeft(rest[strings.IndexAny(rest, " \t\n"):], " \t\n")
	}
	return text[:len(text)-len(rest)]
}
