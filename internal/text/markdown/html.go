package markdown

import (
	"slices"
	"strings"
)

// An htmlKind says how an HTML block ends.
type htmlKind struct {
	ends []string // A line that holds one of these is the last. With none, a blank line ends it.
}

func (k htmlKind) endsIn(s string) bool {
	if k.ends == nil || !strings.Contains(s, ">") {
		return false
	}
	s = strings.ToLower(s)
	return slices.ContainsFunc(k.ends, func(end string) bool { return strings.Contains(s, end) })
}

var (
	verbatimTags = []string{"pre", "script", "style", "textarea"}
	verbatimEnds = []string{"</pre>", "</script>", "</style>", "</textarea>"}
)

const blockTags = " address article aside base basefont blockquote body caption center col colgroup dd details" +
	" dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header" +
	" hr html iframe legend li link main menu menuitem nav noframes ol optgroup option p param search section" +
	" summary table tbody td tfoot th thead title tr track ul "

// htmlStart reports whether the line s, which begins with "<", starts an HTML block.
func htmlStart(s string, afterText bool) (htmlKind, bool) {
	if end := markupEnd(s); end != "" {
		return htmlKind{ends: []string{end}}, true
	}
	tag, closing := strings.CutPrefix(s[1:], "/")
	n := skipWhile(tag, 0, isNameCharacter)
	name, after := strings.ToLower(tag[:n]), tag[n:]
	bounded := after == "" || isBlank(after[0]) || after[0] == '>'
	switch {
	case bounded && !closing && slices.Contains(verbatimTags, name):
		return htmlKind{ends: verbatimEnds}, true
	case (bounded || strings.HasPrefix(after, "/>")) && strings.Contains(blockTags, " "+name+" "):
		return htmlKind{}, true
	}
	return htmlKind{}, !afterText && tagLength(s) == len(trimRight(s))
}

// markupEnd returns what ends the comment, instruction, character data or
// declaration that s begins with, or "" if it begins with none.
func markupEnd(s string) string {
	switch {
	case strings.HasPrefix(s, "<!--"):
		return commentEnd
	case strings.HasPrefix(s, "<?"):
		return "?>"
	case strings.HasPrefix(s, "<![CDATA["):
		return "]]>"
	case len(s) > 2 && s[1] == '!' && isLetter(s[2]):
		return ">"
	}
	return ""
}

const commentEnd = "-->"

// tagLength returns the length of the opening or closing tag that s begins with, or 0.
func tagLength(s string) int {
	i, closing := 1, strings.HasPrefix(s, "</")
	if closing {
		i++
	}
	if i == len(s) || !isLetter(s[i]) {
		return 0
	}
	i = skipWhile(s, i, isNameCharacter)
	for {
		next := skipWhile(s, i, isSpace)
		switch {
		case strings.HasPrefix(s[next:], ">"):
			return next + 1
		case closing:
			return 0
		case strings.HasPrefix(s[next:], "/>"):
			return next + 2
		case next == i:
			return 0
		}
		i = attributeEnd(s, next)
		if i == next {
			return 0
		}
	}
}

// attributeEnd returns the end of the attribute at offset start, or start if there is none.
func attributeEnd(s string, start int) int {
	if start == len(s) || !isLetter(s[start]) && s[start] != '_' && s[start] != ':' {
		return start
	}
	end := skipWhile(s, start, func(c byte) bool { return isNameCharacter(c) || c == '_' || c == ':' || c == '.' })
	equals := skipWhile(s, end, isSpace)
	if !strings.HasPrefix(s[equals:], "=") {
		return end
	}
	value := skipWhile(s, equals+1, isSpace)
	if value < len(s) && (s[value] == '"' || s[value] == '\'') {
		if n := strings.IndexByte(s[value+1:], s[value]); n >= 0 {
			return value + n + 2
		}
		return start
	}
	end = skipWhile(s, value, func(c byte) bool { return strings.IndexByte(" \t\n\"'=<>`", c) < 0 })
	if end == value {
		return start
	}
	return end
}

// autolink returns the length and destination of the "<scheme:…>" or
// "<name@host>" that s begins with, or 0.
func autolink(s string) (length int, destination string) {
	end := skipWhile(s, 1, func(c byte) bool { return c > ' ' && c != '<' && c != '>' })
	if !strings.HasPrefix(s[end:], ">") {
		return 0, ""
	}
	address := s[1:end]
	if schemeLength(address) > 1 {
		return end + 1, address
	}
	user, host, _ := strings.Cut(address, "@")
	inUser := func(c byte) bool { return isNameCharacter(c) || strings.IndexByte(".!#$%&'*+/=?^_`{|}~", c) >= 0 }
	if user == "" || skipWhile(user, 0, inUser) < len(user) {
		return 0, ""
	}
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || label != strings.Trim(label, "-") || skipWhile(label, 0, isNameCharacter) < len(label) {
			return 0, ""
		}
	}
	return end + 1, "mailto:" + address
}

func isNameCharacter(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' }
func isSpace(c byte) bool         { return isBlank(c) || c == '\n' }
