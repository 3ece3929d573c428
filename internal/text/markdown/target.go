package markdown

import (
	"html"
	"strings"
)

// A target is where a link leads, as written.
type target struct {
	destination, title string
}

// takeDefinitions moves the link reference definitions at the start of a
// paragraph into the document.
func (d *Document) takeDefinitions(b *Block) {
	text := d.file.Text[:b.End]
	for at := b.Start; text[at] == '['; b.Start = at {
		label, to, end := parseDefinition(text, at)
		if end == 0 {
			return
		}
		if d.definitions == nil {
			d.definitions = map[string]target{}
		}
		if _, seen := d.definitions[label]; !seen {
			d.definitions[label] = to
		}
		at = skipSpace(text, end)
		if at == len(text) {
			b.Kind = KindDefinitions
			return
		}
	}
}

// parseDefinition reads `[label]: destination "title"`. Its end is 0 if there is none.
func parseDefinition(s string, at int) (label string, to target, end int) {
	colon := labelEnd(s, at)
	if colon == 0 || !strings.HasPrefix(s[colon:], ":") {
		return "", target{}, 0
	}
	label = normalizeLabel(s[at+1 : colon-1])
	start := skipSpace(s, colon+1)
	to.destination, end = parseDestination(s, start)
	if label == "" || end == start {
		return "", target{}, 0
	}
	endsLine := func(i int) bool { i = skipWhile(s, i, isBlank); return i == len(s) || s[i] == '\n' }
	if title, after := parseTitle(s, end); after > end && endsLine(after) {
		to.title, end = title, after
	}
	if !endsLine(end) {
		return "", target{}, 0
	}
	return label, to, end
}

// parseInlineTarget reads `(destination "title")`. Its end is 0 if there is none.
func parseInlineTarget(s string, at int) (to target, end int) {
	if !strings.HasPrefix(s[at:], "(") {
		return target{}, 0
	}
	to.destination, end = parseDestination(s, skipSpace(s, at+1))
	to.title, end = parseTitle(s, end)
	end = skipSpace(s, end)
	if !strings.HasPrefix(s[end:], ")") {
		return target{}, 0
	}
	return to, end + 1
}

// parseDestination returns at as the end if no destination starts there.
func parseDestination(s string, at int) (destination string, end int) {
	const maxParentheses = 32 // Without a bound, unclosed links would take quadratic time.
	if strings.HasPrefix(s[at:], "<") {
		end = indexUnescaped(s, at+1, "<>\n")
		if end < len(s) && s[end] == '>' {
			return s[at+1 : end], end + 1
		}
		return "", at
	}
	depth := 0
	for end = at; end < len(s) && s[end] > ' ' && depth <= maxParentheses; end++ {
		switch {
		case isEscape(s, end):
			end++
		case s[end] == '(':
			depth++
		case s[end] == ')' && depth == 0:
			return s[at:end], end
		case s[end] == ')':
			depth--
		}
	}
	if depth > 0 {
		return "", at
	}
	return s[at:end], end
}

// parseTitle reads white space and a title. It returns at as the end if there is none.
func parseTitle(s string, at int) (title string, end int) {
	start := skipSpace(s, at)
	if start == at || start == len(s) {
		return "", at
	}
	stops := s[start : start+1]
	if stops == "(" {
		stops = ")("
	} else if stops != `"` && stops != "'" {
		return "", at
	}
	end = indexUnescaped(s, start+1, stops)
	if end == len(s) || s[end] != stops[0] {
		return "", at
	}
	return s[start+1 : end], end + 1
}

// labelEnd returns the offset after the "[label]" at offset at, or 0.
func labelEnd(s string, at int) int {
	if !strings.HasPrefix(s[at:], "[") {
		return 0
	}
	if end := indexUnescaped(s, at+1, "[]"); end < len(s) && s[end] == ']' {
		return end + 1
	}
	return 0
}

func normalizeLabel(label string) string {
	return strings.ToLower(strings.Join(strings.Fields(label), " "))
}

// skipSpace skips white space, and the marks of the quotes that a new line continues.
func skipSpace(s string, i int) int {
	i = skipWhile(s, i, isBlank)
	if i < len(s) && s[i] == '\n' {
		return skipWhile(s, i+1, func(c byte) bool { return isBlank(c) || c == '>' })
	}
	return i
}

func isEscape(s string, i int) bool { return s[i] == '\\' && i+1 < len(s) && isPunctuation(s[i+1]) }

// indexUnescaped returns the first offset from i on that holds one of stops, or len(s).
func indexUnescaped(s string, i int, stops string) int {
	for ; i < len(s) && strings.IndexByte(stops, s[i]) < 0; i++ {
		if isEscape(s, i) {
			i++
		}
	}
	return i
}

// unescape resolves backslash escapes and character references.
func unescape(s string) string {
	if !strings.ContainsAny(s, `\&`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if isEscape(s, i) {
			i++
		} else if s[i] == '&' {
			end := skipWhile(s, i+1, func(c byte) bool { return isNameCharacter(c) || c == '#' })
			if strings.HasPrefix(s[end:], ";") {
				b.WriteString(html.UnescapeString(s[i : end+1]))
				i = end
				continue
			}
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// schemeLength returns the length of the URL scheme before the colon in s, or 0.
func schemeLength(s string) int {
	n := skipWhile(s, 0, func(c byte) bool { return isNameCharacter(c) || c == '+' || c == '.' })
	if n == 0 || !isLetter(s[0]) || !strings.HasPrefix(s[n:], ":") {
		return 0
	}
	return n
}
