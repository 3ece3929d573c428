package frontmatter

import (
	"strings"
	"unicode/utf8"
)

// EndsSentence reports whether text ends as a sentence does.
func EndsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(".!?。！？", last)
}

// cutComment splits a value at the # that plainly starts a comment. It returns false
// if a # may as well be a comment as a part of the text.
func cutComment(written string) (value, comment string, ok bool) {
	if _, whole := unquote(written); whole {
		return written, "", true
	}
	for i, c := range written {
		before, after := strings.TrimRight(written[:i], " \t\n"), written[i:]
		if c != '#' || i > 0 && len(before) == i {
			continue
		}
		gap := written[len(before):i]
		switch {
		case isRemark(before, gap, after):
			return before, gap + after, true
		case !isHashWord(before, gap, after):
			return "", "", false
		}
	}
	return written, "", true
}

// isRemark recognizes a "# remark" that is set off from a finished value, and that no more text follows.
func isRemark(before, gap, after string) bool {
	if before == "" || !strings.HasPrefix(after, "# ") {
		return false
	}
	for l := range strings.Lines(after) {
		if !strings.HasPrefix(strings.TrimSpace(l), "#") {
			return false
		}
	}
	return gap != " " || EndsSentence(before) || strings.ContainsAny(before[len(before)-1:], `"']`)
}

// isHashWord recognizes the "#1" or "#general" in the midst of a sentence.
func isHashWord(before, gap, after string) bool {
	word, _, _ := strings.Cut(after[1:], " ")
	isSetOff := len(gap) > 1 && !strings.Contains(gap, "\n")
	if word == "" || isSetOff || EndsSentence(before) || strings.HasPrefix(word, "TODO") || strings.HasPrefix(word, "FIXME") {
		return false
	}
	sentence, _, _ := strings.Cut(after, " # ")
	return word[0] >= '0' && word[0] <= '9' || before != "" && EndsSentence(strings.TrimSpace(sentence))
}
