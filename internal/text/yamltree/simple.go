package yamltree

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// parseSimple reads the YAML that most frontmatter is: block mappings and lists of
// ordinary scalars, without comments, escapes or blank lines. It gives the library's
// tree in a tenth of the time, and nil for anything else.
func parseSimple(text string) *yaml.Node {
	const mostLines = 100
	count := strings.Count(text, "\n")
	if count > mostLines || !strings.HasSuffix(text, "\n") || strings.ContainsFunc(text, isUnusual) {
		return nil
	}
	p := simpleParser{rest: text}
	p.advance()
	if root := p.mapping(0); p.indent < 0 {
		return root
	}
	return nil
}

func isUnusual(r rune) bool {
	return r < ' ' && r != '\n' || r >= 0x7F && (r <= 0xA0 || r == 0x2028 || r == 0x2029 || r == 0xFEFF || r >= 0xFFFD && r <= 0xFFFF)
}

// A simpleParser stands on one line. Each method returns nil for what it cannot read.
type simpleParser struct {
	line, rest string
	number     int
	indent     int // of line, which has lost it; -1 after the last
}

func (p *simpleParser) advance() {
	if p.number++; p.rest == "" {
		p.line, p.indent = "", -1
		return
	}
	var whole string
	whole, p.rest, _ = strings.Cut(p.rest, "\n")
	p.line = strings.TrimLeft(whole, " ")
	p.indent = len(whole) - len(p.line)
}

// node returns a node that starts at an offset into the line.
func (p *simpleParser) node(kind yaml.Kind, tag string, offset int) *yaml.Node {
	return &yaml.Node{Kind: kind, Tag: tag, Line: p.number, Column: p.indent + offset + 1}
}

func (p *simpleParser) mapping(indent int) *yaml.Node {
	mapping := p.node(yaml.MappingNode, "!!map", 0)
	for p.indent == indent {
		name, written, found := strings.Cut(p.line, ":")
		if !found || !isSimpleKey(name) {
			return nil
		}
		key, value := p.scalar(0, name), (*yaml.Node)(nil)
		switch offset := len(name) + len(": "); written {
		case "":
			value = p.collection(indent)
		case " |", " |-", " >", " >-":
			value = p.blockScalar(offset)
		default:
			if written[0] == ' ' {
				value = p.scalar(offset, written[1:])
				p.advance()
			}
		}
		if value == nil {
			return nil
		}
		mapping.Content = append(mapping.Content, key, value)
	}
	if p.indent > indent {
		return nil
	}
	return mapping
}

// collection reads what stands below a key.
func (p *simpleParser) collection(keyIndent int) *yaml.Node {
	if p.advance(); p.indent <= keyIndent {
		return nil
	} else if !strings.HasPrefix(p.line, "- ") {
		return p.mapping(p.indent)
	}
	list := p.node(yaml.SequenceNode, "!!seq", 0)
	for indent := p.indent; p.indent == indent; p.advance() {
		written, isItem := strings.CutPrefix(p.line, "- ")
		item := p.scalar(len("- "), written)
		if !isItem || item == nil {
			return nil
		}
		list.Content = append(list.Content, item)
	}
	return list
}

// blockScalar reads evenly indented lines below a header such as ">-".
func (p *simpleParser) blockScalar(offset int) *yaml.Node {
	node, header, keyIndent := p.node(yaml.ScalarNode, "!!str", offset), p.line[offset:], p.indent
	var lines []string
	p.advance()
	for indent := p.indent; p.indent == indent && indent > keyIndent && p.line != ""; p.advance() {
		lines = append(lines, p.line)
	}
	if lines == nil {
		return nil
	}
	if node.Style, node.Value = yaml.LiteralStyle, strings.Join(lines, "\n"); header[0] == '>' {
		node.Style, node.Value = yaml.FoldedStyle, strings.ReplaceAll(node.Value, "\n", " ")
	}
	if len(header) == 1 {
		node.Value += "\n"
	} else if len(lines) == 1 {
		node.Value = strings.Clone(node.Value)
	}
	return node
}

// scalar reads a value on one line. Like all values it is a copy, which can outlive the text.
func (p *simpleParser) scalar(offset int, written string) *yaml.Node {
	node, value := p.node(yaml.ScalarNode, "!!str", offset), written
	last := len(written) - 1
	switch quoted := last > 0 && written[0] == written[last]; {
	case quoted && written[0] == '\'' && !strings.Contains(written[1:last], "'"):
		node.Style, value = yaml.SingleQuotedStyle, written[1:last]
	case quoted && written[0] == '"' && !strings.Contains(written[1:last], `"`) && !strings.Contains(written, `\`):
		node.Style, value = yaml.DoubleQuotedStyle, written[1:last]
	case written == "true", written == "false":
		node.Tag = "!!bool"
	case isVersion(written):
	case !isWord(written), written[last] == ' ', written[last] == ':', strings.Contains(written, ": "), strings.Contains(written, "#"):
		return nil
	}
	node.Value = strings.Clone(value)
	return node
}

func isSimpleKey(key string) bool {
	const longest = 100
	return len(key) <= longest && isWord(key) && !strings.ContainsFunc(key, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && r != '-' && r != '_'
	})
}

// isWord reports whether a plain scalar can only be a string.
func isWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLetter(first) && !slices.ContainsFunc([]string{"true", "false", "null"}, func(special string) bool {
		return strings.EqualFold(s, special)
	})
}

// isVersion reports whether s is like 1.2.3, which is no number.
func isVersion(s string) bool {
	return s != "" && s[0] != '.' && strings.Trim(s, "0123456789.") == "" && strings.Count(s, ".") == 2
}
