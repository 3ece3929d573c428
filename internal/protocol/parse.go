package protocol

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxDepth bounds the nesting of a value, as encoding/json does.
const maxDepth = 10_000

// parseJSON returns a value made of nil, bool, int, float64, string, []any and map[string]any.
// With encoding/json, reading the text of a skill took longer than the rest of a call.
func parseJSON(data []byte) (any, error) {
	p := parser{rest: string(data)}
	value := p.value(0)
	if p.skipSpace(); p.failed || p.rest != "" {
		return nil, fmt.Errorf("not JSON at byte %d", len(data)-len(p.rest))
	}
	return value, nil
}

type parser struct {
	rest   string
	failed bool
}

func (p *parser) skipSpace() {
	if p.rest != "" && p.rest[0] <= ' ' {
		p.rest = strings.TrimLeft(p.rest, " \t\r\n")
	}
}

func (p *parser) take(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) need(token string) { p.failed = p.failed || !p.take(token) }

// more reports whether another item comes before the end of a list or an object.
func (p *parser) more(first bool, end string) bool {
	if p.failed || p.take(end) {
		return false
	}
	if !first {
		p.need(",")
	}
	return !p.failed
}

func (p *parser) value(depth int) any {
	switch {
	case p.failed || depth > maxDepth:
		p.failed = true
	case p.take(`"`):
		return p.text()
	case p.take("["):
		list := []any{}
		for p.more(len(list) == 0, "]") {
			list = append(list, p.value(depth+1))
		}
		return list
	case p.take("{"):
		object := map[string]any{}
		for p.more(len(object) == 0, "}") {
			p.need(`"`)
			key := p.text()
			p.need(":")
			object[key] = p.value(depth + 1)
		}
		return object
	case p.take("true"):
		return true
	case p.take("false"):
		return false
	case !p.take("null"):
		return p.number()
	}
	return nil
}

func (p *parser) number() any {
	rest := strings.TrimLeft(p.rest, "+-.0123456789eE")
	written := p.rest[:len(p.rest)-len(rest)]
	fraction, err := strconv.ParseFloat(written, 64)
	if p.failed = err != nil || !json.Valid([]byte(written)); !p.failed {
		p.rest = rest
	}
	if whole, err := strconv.Atoi(written); err == nil {
		return whole
	}
	return fraction
}

// text reads the rest of a string. It tolerates control characters that are not escaped.
func (p *parser) text() string {
	end := closingQuote(p.rest)
	if p.failed = p.failed || end < 0; p.failed {
		return ""
	}
	written := p.rest[:end]
	text, ok := unescape(written)
	if !ok {
		p.failed = json.Unmarshal([]byte(`"`+written+`"`), &text) != nil
	}
	p.rest = p.rest[end+1:]
	return text
}

// closingQuote returns the index of the first quote that is not escaped, or -1.
func closingQuote(s string) int {
	for end := 0; ; end++ {
		next := strings.IndexByte(s[end:], '"')
		if next < 0 {
			return -1
		}
		end += next
		if backslashes := end - len(strings.TrimRight(s[:end], `\`)); backslashes%2 == 0 {
			return end
		}
	}
}

// unescape handles valid UTF-8 with one-letter escapes, which is nearly all text.
func unescape(s string) (string, bool) {
	const letters, meanings = `nt"\/rbf`, "\n\t\"\\/\r\b\f"
	if valid := utf8.ValidString(s); !valid || !strings.Contains(s, `\`) {
		return s, valid
	}
	var text strings.Builder
	text.Grow(len(s))
	for {
		before, after, escaped := strings.Cut(s, `\`)
		if text.WriteString(before); !escaped {
			return text.String(), true
		}
		letter := strings.IndexByte(letters, after[0])
		if letter < 0 {
			return "", false
		}
		text.WriteByte(meanings[letter])
		s = after[1:]
	}
}
