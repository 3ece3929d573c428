package frontmatter

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// diagnose reads a value that is not valid YAML as the text that it seems to
// be, and reports why it is not valid. It returns false if it cannot tell.
func (r *reader) diagnose(field *Field) bool {
	written := field.Written
	start, end := field.Offsets()
	if written == "" {
		return false
	}
	var quoted bool
	field.Text, quoted = unquote(yamltree.Unfold(withoutStrays(written)))
	if at := strings.IndexFunc(written, isForbidden); at >= 0 {
		char, size := utf8.DecodeRuneInString(written[at:])
		r.report("character", start+at, start+at+size, fmt.Sprintf("YAML does not allow the character U+%04X", char))
		return true
	}
	header, rest, _ := strings.Cut(written, "\n")
	isBlock := strings.ContainsAny(written[:1], "|>") && strings.Trim(header, "|>+-123456789 ") == ""
	if isBlock {
		field.Text = yamltree.Unfold(rest)
	}
	unindented := false
	for l := range strings.Lines(rest) {
		unindented = unindented || !strings.ContainsAny(l[:1], " \t\n#")
	}
	kind, text, certain := "", "", !unindented && withoutStrays(written) == written
	switch first := written[0]; {
	case first == '-' && strings.HasPrefix(written, "- ") && field.Line > field.Key.Line:
		return false
	case first == '"' || first == '\'':
		kind, text = "quote", quoteMistake(written, quoted)
	case unindented && !strings.ContainsAny(written[:1], "[{"):
		kind, text = "indent", "the value goes on in a line that is not indented"
	case isBlock:
		return false
	case strings.ContainsAny(written[:1], "[{") && !strings.ContainsAny(written, "]}"):
		kind, text = "syntax", fmt.Sprintf("the %c is never closed", first)
	case strings.ContainsAny(written[:1], "[]{},@`*&!%|>"), strings.HasPrefix(written, "- "), strings.HasPrefix(written, "? "):
		kind, text = "indicator", fmt.Sprintf("an unquoted value cannot start with %c", first)
	case strings.Contains(field.Text+" ", ": "), strings.Contains(written, ":\t"):
		kind, text = "colon", `an unquoted value cannot hold ": " or end with ":"`
	default:
		return false
	}
	problem := r.report(kind, start, end, text)
	if certain {
		problem.Repair, problem.Repairable = Requote(field.Name, field.Span)
	}
	return true
}

// withoutStrays drops the lines after a finished sentence that do not read as more of the text.
func withoutStrays(written string) string {
	for l := range lines(written, 0, len(written)) {
		content := strings.TrimSpace(l.text)
		key, _ := leadingKey(content)
		if l.start > 0 && content != "" && strings.HasSuffix(written[:l.start], ".\n") &&
			(content[0] < 'A' || content[0] > 'Z') && (key != "" || content == l.text) {
			return written[:l.start]
		}
	}
	return written
}

func quoteMistake(written string, quoted bool) string {
	switch early := yamltree.QuotedLength(written) < len(written); {
	case quoted && early:
		return fmt.Sprintf("a %c inside the quoted value ends it early", written[0])
	case quoted:
		return "a backslash in double quotes starts an escape, and this one is not valid"
	case early:
		return "text follows the closing quote"
	}
	return "the quote is never closed"
}

// unquote strips the quotes from text that both starts and ends with one,
// unless they belong to two quotations, as in `"a" or "b"`.
func unquote(text string) (inner string, quoted bool) {
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] != '"' && text[0] != '\'' {
		return text, false
	}
	inner = text[1 : len(text)-1]
	if at := strings.IndexByte(inner, text[0]); at > 0 && inner[at-1] != ' ' && strings.Count(inner, text[:1])%2 == 0 &&
		strings.IndexAny(inner[at+1:], " ,") == 0 && strings.Contains(inner[at:], " "+text[:1]) {
		return text, false
	}
	if text[0] == '"' {
		if decoded := ""; json.Unmarshal([]byte(text), &decoded) == nil { // JSON writes an emoji as two escapes.
			return decoded, true
		}
		return strings.NewReplacer(`\"`, `"`, `\'`, "'", `\$`, "$").Replace(inner), true
	}
	return strings.NewReplacer("''", "'", `\'`, "'").Replace(inner), true
}

func isForbidden(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' || r >= 0x7F && r < 0xA0 && r != 0x85 || r == 0xFFFE || r == 0xFFFF
}
