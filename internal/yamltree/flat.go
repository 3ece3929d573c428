package yamltree

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// parseFlat reads the YAML that most frontmatter is: lines of "key: text". It
// gives the library's tree in a tenth of the time, and nil for anything else.
func parseFlat(text string) *yaml.Node {
	const mostLines = 100
	lines := strings.Count(text, "\n") + 1
	if lines > mostLines || text == "" {
		return nil
	}
	nodes := make([]yaml.Node, 1, 1+2*lines)
	nodes[0] = yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Line: 1, Column: 1, Content: make([]*yaml.Node, 0, 2*lines)}
	number := 0
	for line := range strings.Lines(text) {
		number++
		key, written, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		value, style, ok := flatValue(written)
		if !ok || !isFlatKey(key) {
			return nil
		}
		// The copies let a value outlive the text that it came from.
		nodes = append(nodes,
			yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.Clone(key), Line: number, Column: 1},
			yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.Clone(value), Style: style, Line: number, Column: len(key) + len(": ") + 1})
		nodes[0].Content = append(nodes[0].Content, &nodes[len(nodes)-2], &nodes[len(nodes)-1])
	}
	return &nodes[0]
}

func isFlatKey(key string) bool {
	const longest = 100
	return len(key) <= longest && isWord(key) && !strings.ContainsFunc(key, func(r rune) bool {
		return (r < 'a' || r > 'z') && r != '-' && r != '_'
	})
}

// isWord reports whether a plain scalar can only be a string.
func isWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(first) && !slices.ContainsFunc([]string{"true", "false", "null"}, func(special string) bool {
		return strings.EqualFold(s, special)
	})
}

// flatValue reads a string on one line that has no escape and no comment.
func flatValue(written string) (value string, style yaml.Style, ok bool) {
	for _, r := range written {
		if r < ' ' || r >= 0x7F && (r <= 0xA0 || r == 0x2028 || r == 0x2029 || r == 0xFEFF || r >= 0xFFFD && r <= 0xFFFF) {
			return "", 0, false
		}
	}
	if last := len(written) - 1; last > 0 && written[0] == written[last] {
		switch inner := written[1:last]; written[0] {
		case '\'':
			return inner, yaml.SingleQuotedStyle, !strings.Contains(inner, "'")
		case '"':
			return inner, yaml.DoubleQuotedStyle, !strings.ContainsAny(inner, `"\`)
		}
	}
	return written, 0, isWord(written) && !strings.HasSuffix(written, " ") && !strings.HasSuffix(written, ":") &&
		!strings.Contains(written, ": ") && !strings.Contains(written, "#")
}
