package frontmatter

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// unicodeBreaks end a line in YAML 1.1, as "\n" does.
const unicodeBreaks = "\u0085\u2028\u2029"

// These bound the work of reading a block as StrictYAML does.
const (
	maxGluedComments = 50
	maxBreakIndent   = 80
)

// surrogate matches the escape of one half of a UTF-16 pair, with what precedes its four digits as a group.
var surrogate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\\u|\\U0000)[dD][89a-fA-F][[:xdigit:]]{2}`)
})

// NeedStrictYAML fills StrictYAML. It is safe for concurrent use.
func (f *Frontmatter) NeedStrictYAML() {
	f.reread.Do(func() { f.StrictYAML = f.asStrictYAML() })
}

// asStrictYAML returns f itself unless StrictYAML reads the block differently.
func (f *Frontmatter) asStrictYAML() *Frontmatter {
	isValid := f.Tree != nil
	if !f.Present || len(f.Raw) > MaxBytes || isValid && !strings.ContainsAny(f.Raw, unicodeBreaks) {
		return f
	}
	root, err := parseStrictYAML(f.Raw)
	if !isValid && !isMapping(root) {
		return f
	}
	b := findBlock(f.File())
	r := reader{file: f.File(), problems: b.problems}
	strict := &Frontmatter{Span: f.Span, Present: true, Raw: f.Raw, BodyStart: f.BodyStart, List: f.List}
	if isMapping(root) {
		strict.Tree = root
		strict.List = yamltree.Convert(r.file, b.rawStart, b.rawEnd, root).List
	} else if err != nil {
		at := b.rawStart + strings.IndexAny(f.Raw, unicodeBreaks)
		r.report("character", at, at, "an invisible line break (U+0085, U+2028 or U+2029) does not end the line here")
	}
	r.finish(strict, b)
	return strict
}

// parseStrictYAML respells what Python's parser reads in its own way, and parses that. The lines
// keep their numbers. Half of a UTF-16 pair is a character to Python, and becomes U+FFFD here.
func parseStrictYAML(text string) (*yaml.Node, error) {
	text = surrogate().ReplaceAllString(indentAfterBreaks(text), "${1}fffd")
	for range maxGluedComments {
		root, err := yamltree.Parse(text)
		at := gluedComment(text, err)
		if at < 0 {
			return root, err
		}
		text = text[:at] + " " + text[at:]
	}
	return yamltree.Parse(text)
}

// indentAfterBreaks lets the text after a Unicode line break keep its column, since Python's
// parser counts on across one.
func indentAfterBreaks(text string) string {
	var indented strings.Builder
	column := 0
	for at, char := range text {
		indented.WriteRune(char)
		column++
		switch {
		case char == '\n':
			column = 0
		case !strings.ContainsRune(unicodeBreaks, char):
		case strings.HasPrefix(text[at+utf8.RuneLen(char):], "... "): // This ends the document in any column.
		default:
			indented.WriteString(strings.Repeat(" ", min(column, maxBreakIndent)))
		}
	}
	return indented.String()
}

// gluedComment returns the offset of the # that an error is about, if it directly follows a quote, or else -1.
func gluedComment(text string, err error) int {
	syntax, ok := errors.AsType[*yamltree.SyntaxError](err)
	if !ok {
		return -1
	}
	at := syntax.Offset(&source.File{Text: text}, 0, len(text))
	followsQuote := strings.HasSuffix(text[:at], `"`) || strings.HasSuffix(text[:at], "'")
	if !followsQuote || !strings.HasPrefix(text[at:], "#") {
		return -1
	}
	return at
}
