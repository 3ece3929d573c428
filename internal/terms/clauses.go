package terms

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Claims parts a description into the text that says what the skill is for and
// the text that says what it is not for. Each has one sentence on a line.
func (r *Reader) Claims(description string) (claimed, excluded string) {
	var claims, exclusions strings.Builder
	claims.Grow(len(description) + 1)
	for sentence := range Split(description, ".!?;。！；") {
		lower := Lower(sentence)
		start, end := Find(lower, r.words.Exclusions)
		if start > 0 {
			// "Use it even if the user does not say so" excludes nothing.
			if concession, _ := Find(lower[:start], r.words.Concessions); concession >= 0 {
				start = -1
			}
		}
		if redirect, _ := Find(lower, r.words.Redirects); redirect >= 0 && (start < 0 || redirect < start) {
			start, end = 0, 0
		}
		if start >= 0 {
			addLine(&exclusions, sentence[end:])
			sentence = sentence[:start]
		}
		addLine(&claims, sentence)
	}
	return claims.String(), exclusions.String()
}

// Wanted returns a prompt without the clauses in which it turns something down,
// such as "no charts needed".
func (r *Reader) Wanted(prompt string) string {
	var wanted strings.Builder
	for clause := range Split(prompt, ".,;!?—。，；！？") {
		if start, _ := Find(Lower(clause), r.words.Negations); start >= 0 {
			clause = clause[:start]
		}
		addLine(&wanted, clause)
	}
	return wanted.String()
}

func addLine(text *strings.Builder, line string) {
	if line = strings.TrimSpace(line); line != "" {
		text.WriteString(line)
		text.WriteByte('\n')
	}
}

// Split cuts text at line ends and at the marks. A full stop or a colon counts
// only before a space, so that file names and addresses stay whole, and the stops
// of "e.g." never do.
func Split(text, marks string) iter.Seq[string] {
	marks += "\n"
	return func(yield func(string) bool) {
		start := 0
		for i, r := range text {
			if classOf(r) != other || r == ' ' || !strings.ContainsRune(marks, r) {
				continue
			}
			_, size := utf8.DecodeRuneInString(text[i:])
			inWord := i+1 < len(text) && text[i+1] != ' ' && text[i+1] < utf8.RuneSelf && text[i+1] != '\n'
			if (r == '.' || r == ':') && (inWord || i >= 2 && text[i-2] == '.') {
				continue
			}
			if !yield(strings.TrimSpace(text[start:i])) {
				return
			}
			start = i + size
		}
		yield(strings.TrimSpace(text[start:]))
	}
}

// Lower returns text with its ASCII letters in lower case, so offsets stay valid.
func Lower(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}

// Find returns the bounds of the earliest of the phrases in a lower-case text, or
// -1. It matches whole words. In "for … use", the first part must open the text.
func Find(lower string, phrases []string) (start, end int) {
	start, end = -1, -1
	for _, phrase := range phrases {
		opening, rest, gapped := strings.Cut(phrase, " … ")
		at := index(lower, opening)
		if gapped && (at != 0 || index(lower, rest) < 0) {
			continue
		}
		if at >= 0 && (start < 0 || at < start || at == start && at+len(opening) > end) {
			start, end = at, at+len(opening)
		}
	}
	return start, end
}

func index(text, phrase string) int {
	joins := func(a, b byte) bool {
		return a < utf8.RuneSelf && b < utf8.RuneSelf && classOf(rune(a)) == spaced && classOf(rune(b)) == spaced
	}
	for from := 0; phrase != ""; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(phrase)
		if (start == 0 || !joins(text[start-1], text[start])) && (end == len(text) || !joins(text[end-1], text[end])) {
			return start
		}
		from = start + 1
	}
	return -1
}
