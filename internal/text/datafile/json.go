package datafile

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// MaxValues is the most values that a JSON file or a table may hold.
const MaxValues = 1_000_000

// A jsonParser reads strict JSON. It exists because encoding/json keeps no
// positions and does not name the mistakes that people make by hand.
type jsonParser struct {
	file   *source.File
	text   string // the file's text up to where the value must end
	at     int
	values int
}

func parseJSON(file *source.File) (*Node, error) {
	return (&jsonParser{file: file, text: file.Text}).whole()
}

func parseJSONLines(file *source.File) (*Node, error) {
	var items []*Node
	start, parser := 0, &jsonParser{file: file}
	for line := range strings.Lines(file.Text) {
		if strings.TrimSpace(line) != "" {
			parser.text, parser.at = file.Text[:start+len(strings.TrimSuffix(line, "\n"))], start
			item, err := parser.whole()
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		start += len(line)
	}
	list := &Node{Span: file.Span(0, len(file.Text)), Kind: List}
	return list, list.adopt(items)
}

func (p *jsonParser) whole() (*Node, error) {
	node, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if p.peek(); p.at < len(p.text) {
		return nil, p.expected("nothing after the JSON value")
	}
	return node, nil
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c != ' ' && c != '\n' && c != '\t' {
			return c
		}
	}
	return 0
}

func (p *jsonParser) value(depth int) (*Node, error) {
	if p.values++; p.values > MaxValues {
		return nil, p.errorAt(p.at, "the JSON has more than %d values", MaxValues)
	}
	switch p.peek() {
	case '{':
		return p.container(Object, '}', depth)
	case '[':
		return p.container(List, ']', depth)
	case '"':
		return p.string()
	}
	word := p.text[p.at:]
	if end := strings.IndexAny(word, " \t\n,:[]{}\"/"); end >= 0 {
		word = word[:end]
	}
	node := &Node{Span: p.file.Span(p.at, p.at+len(word)), scalar: word}
	switch _, isNumber := number(word); {
	case word == "null":
		node.Kind = Null
	case word == "true" || word == "false":
		node.Kind = Bool
	case isNumber && json.Valid([]byte(word)):
		node.Kind = Number
	case strings.EqualFold(word, "true") || strings.EqualFold(word, "false"):
		return nil, node.Errorf("JSON spells this %s", strings.ToLower(word))
	default:
		return nil, p.expected("a value")
	}
	p.at += len(word)
	return node, nil
}

func (p *jsonParser) container(kind Kind, closer byte, depth int) (*Node, error) {
	start := p.at
	if depth > yamltree.MaxDepth {
		return nil, p.errorAt(start, "the JSON nests more than %d levels deep", yamltree.MaxDepth)
	}
	p.at++
	var children []*Node
	for p.peek() != closer {
		if p.at == len(p.text) {
			return nil, p.errorAt(start, "this %c is never closed", p.text[start])
		}
		if len(children) > 0 {
			if err := p.comma(closer); err != nil {
				return nil, err
			}
		}
		read := p.value
		if kind == Object {
			read = p.field
		}
		child, err := read(depth + 1)
		if err != nil {
			return nil, err
		}
		children = append(children, child)
	}
	p.at++
	node := &Node{Span: p.file.Span(start, p.at), Kind: kind}
	return node, node.adopt(children)
}

func (p *jsonParser) comma(closer byte) error {
	if p.peek() != ',' {
		return p.expected("a comma or " + string(closer))
	}
	comma := p.at
	if p.at++; p.peek() == closer {
		return p.errorAt(comma, "JSON allows no comma before %c; remove it", closer)
	}
	return nil
}

func (p *jsonParser) field(depth int) (*Node, error) {
	if p.peek() != '"' {
		return nil, p.expected("a key in double quotes")
	}
	key, err := p.string()
	if err != nil {
		return nil, err
	}
	if p.peek() != ':' {
		return nil, p.expected("a colon")
	}
	p.at++
	node, err := p.value(depth)
	if err != nil {
		return nil, err
	}
	node.Key, node.KeyAt = key.scalar, key.Span
	return node, nil
}

func (p *jsonParser) string() (*Node, error) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text) && p.text[p.at] != '\n'; p.at++ {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			node := &Node{Span: p.file.Span(start, p.at), Kind: String, scalar: p.text[start+1 : p.at-1]}
			if escaped && json.Unmarshal([]byte(node.Source()), &node.scalar) != nil {
				return nil, node.Errorf(`\u needs four hex digits; write \\ for a backslash`)
			}
			return node, nil
		case c == '\\':
			if p.at++; p.at == len(p.text) || !strings.ContainsRune(`"\/bfnrtu`, rune(p.text[p.at])) {
				return nil, p.errorAt(p.at-1, `JSON has no such escape; write \\ for a backslash`)
			}
			escaped = true
		case c < ' ':
			return nil, p.errorAt(p.at, `a control character must be escaped; write \u%04x`, c)
		}
	}
	return nil, p.errorAt(start, `this text has no closing quote on its line; write \n for a line break`)
}

func (p *jsonParser) expected(what string) error {
	if p.at == len(p.text) {
		return p.errorAt(p.at, "expected %s, but the JSON ends here", what)
	}
	found, _ := utf8.DecodeRuneInString(p.text[p.at:])
	hint := ""
	switch found {
	case '/', '#':
		hint = "; JSON has no comments"
	case '\'', '“', '”', '‘', '’':
		hint = "; JSON needs straight double quotes"
	case '，', '：':
		hint = "; JSON needs ASCII punctuation"
	}
	return p.errorAt(p.at, "expected %s, found %q%s", what, found, hint)
}

func (p *jsonParser) errorAt(offset int, format string, args ...any) error {
	return source.Errorf(p.file.Span(offset, offset), format, args...)
}
