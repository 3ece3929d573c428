package terms

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Claims parts a description into the text that says what the skill is for and
// the text that says what it is not for. Each has one clause on a line.
func (r *Reader) Claims(description string) (claimed, excluded string) {
	var claims, exclusions strings.Builder
	claims.Grow(len(description) + 1)
	for sentence := range Split(unwrap(description), ".!?。！") {
		// "Use it even if the user does not say so" excludes nothing.
		if start, end := r.exclusions.Find(sentence); start >= 0 && !r.concessions.In(sentence[:start]) {
			addLine(&exclusions, sentence[end:])
			sentence = sentence[:start]
		}
		for clause := range Split(sentence, ";；") {
			if r.redirects.In(clause) {
				addLine(&exclusions, clause)
			} else {
				addLine(&claims, clause)
			}
		}
	}
	return claims.String(), exclusions.String()
}

// Wanted returns a prompt without the clauses in which it turns something down,
// such as "I don't need charts".
func (r *Reader) Wanted(prompt string) string {
	var wanted strings.Builder
	for clause := range Split(prompt, ".,;!?—。，；！？") {
		if start, _ := r.negations.Find(clause); start >= 0 {
			clause = clause[:start]
		}
		addLine(&wanted, clause)
	}
	return wanted.String()
}

// unwrap joins to the line above each line that goes on with its sentence: one
// that starts in lower case, or an item of a list.
func unwrap(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	var joined strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if item, ok := strings.CutPrefix(line, "- "); ok {
			joined.WriteString(", " + item)
		} else if line != "" && 'a' <= line[0] && line[0] <= 'z' {
			joined.WriteString(" " + line)
		} else {
			joined.WriteString("\n" + line)
		}
	}
	return joined.String()
}

func addLine(text *strings.Builder, line string) {
	line = strings.TrimSpace(line)
	if line != "" {
		text.WriteString(line)
		text.WriteByte('\n')
	}
}

// Split cuts text at line ends and at the marks, and trims the parts. A full stop
// or a colon inside a word does not count, so that file names and addresses stay
// whole, and neither do the stops of "e.g.".
func Split(text, marks string) iter.Seq[string] {
	var opensMark [256]bool
	for i := range marks {
		opensMark[marks[i]] = true
	}
	opensMark['\n'] = true
	return func(yield func(string) bool) {
		start := 0
		for i := range len(text) {
			if !opensMark[text[i]] {
				continue
			}
			r, size := utf8.DecodeRuneInString(text[i:])
			if size > 1 && !strings.ContainsRune(marks, r) {
				continue
			}
			inWord := i+1 < len(text) && (isAlphanumeric(text[i+1]) || text[i+1] == '/')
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
