package frontmatter

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// Quote returns text as a quoted YAML scalar on one line.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsAny(text, "'\n") {
		return "'" + text + "'"
	}
	return strconv.QuoteToGraphic(text)
}

// Requote returns the value of a key, which YAML does not read as the text that it
// is, in quotes. Its anchor, tag and comment stay outside them. If the value can be
// meant in more than one way, Requote returns false.
func Requote(key string, value source.Span) (string, bool) {
	prefix := yamltree.Properties(value.Source())
	written, comment, ok := cutComment(value.Source()[len(prefix):])
	if !ok || !areMeant(prefix, value.File().Text) || !isText(key, written) {
		return "", false
	}
	text, _ := unquote(fold(written))
	return prefix + Quote(text) + comment, true
}

// areMeant tells properties from words such as "!important", by YAML's own name
// for text or by an alias in the file.
func areMeant(properties, file string) bool {
	for word := range strings.FieldsSeq(properties) {
		anchor, isAnchor := strings.CutPrefix(word, "&")
		isAliased := isAnchor && anchor != "" && strings.Contains(file, "*"+anchor)
		if !isAliased && word != "!!str" {
			return false
		}
	}
	return true
}

// fold joins the lines of a value as YAML does: a blank one stays a line break.
func fold(written string) string {
	var text strings.Builder
	gap := ""
	for l := range strings.Lines(written) {
		l = strings.TrimSpace(l)
		if l == "" {
			gap = strings.TrimSuffix(gap, " ") + "\n"
			continue
		}
		text.WriteString(gap + l)
		gap = " "
	}
	return text.String()
}

var (
	// nearSyntax matches an alias, and the header of a block with text on its line.
	nearSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\*[\w-]+$|[|>][-+\d]*\s)`) })
	// nextField matches the key of a field that has lost the line break before it.
	nextField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` (?:description|[a-z]+(?:[-_][a-z]+)+): `) })
	// escape matches what is likely meant as one in double quotes.
	escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\([\\nrt"'$\n]|u[[:xdigit:]]{4})`) })
)

// isText reports whether a value can only be meant as the text that it spells.
func isText(key, written string) bool {
	first, rest, _ := strings.Cut(written, "\n")
	isProse := strings.EqualFold(key, "description")
	switch {
	case written == "", nearSyntax().MatchString(written), !isProse && nextField().MatchString(written):
		return false
	case strings.Contains(written, "---"): // A host that cuts the frontmatter there would leave the quote open.
		return false
	case written[0] == '"' || written[0] == '\'':
		isList := !isProse && strings.IndexAny(strings.TrimSpace(written[yamltree.QuotedLength(written):]), `,"'`) == 0
		return !isList && hasPlainQuotes(written)
	case written[0] == '[' || written[0] == '{': // A list or a mapping with a mistake inside is no text.
		return rest == "" && hasWords(afterBrackets(written))
	case !isProse && (strings.HasPrefix(first, "- ") || startsLowerCaseField(first)):
		return false // A list or a mapping may have been begun on its key's line.
	}
	// A field may be indented too far. Only in prose can a line such as "Note: …" be more of the text.
	isField := func(line string) bool {
		return startsLowerCaseField(line) || !isProse && strings.Contains(line+" ", ": ")
	}
	return !slices.ContainsFunc(strings.Split(rest, "\n"), isField)
}

// hasPlainQuotes reports whether it is plain which quotes and backslashes are part of the text.
func hasPlainQuotes(written string) bool {
	if text, whole := unquote(written); whole {
		hasLiteralBackslash := written[0] == '"' && strings.Contains(text, `\`) && !json.Valid([]byte(written))
		return !hasLiteralBackslash || !escape().MatchString(written[:len(written)-1])
	}
	// A quotation opens the text, unless the quote that seems to end it is an apostrophe or opens another.
	after := written[yamltree.QuotedLength(written):]
	startsWord := strings.IndexFunc(after, func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }) == 0
	return hasWords(after) && !startsWord
}

// afterBrackets returns what follows once the bracket that text starts with is closed.
func afterBrackets(text string) string {
	depth := 0
	for i, c := range text {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
			if depth == 0 {
				return text[i+1:]
			}
		}
	}
	return ""
}

// hasWords tells more text from a stray comma or full stop.
func hasWords(text string) bool {
	return strings.Trim(text, " \t,.;:]}\"'，。") != ""
}

func startsLowerCaseField(line string) bool {
	key, _ := leadingKey(strings.TrimSpace(line))
	return key != "" && key[:1] == strings.ToLower(key[:1])
}
