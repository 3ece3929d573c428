package redact

import "strings"

// appendItems adds the values in a list or a table with a name such as "passwords", in brackets or in YAML's lines.
func (r *Redactor) appendItems(spans []span, text string) []span {
	names, _ := r.lists.FindAll(text, 0) // Only JavaScript's patterns can fail.
	done := 0
	for _, name := range names {
		if name.Start < done {
			continue
		}
		start := name.Start + len(name.Groups[0])
		if text[start-1] == '\n' {
			done = start + lengthOfBlock(text[start:], indentOf(text[strings.LastIndexByte(text[:name.Start], '\n')+1:]))
		} else {
			done = start + lengthInBrackets(text[start-1], text[start:])
		}
		spans = r.appendWords(spans, text, span{start, done}, mayBeSecretCell)
	}
	return spans
}

// lengthInBrackets returns where a list ends. One that is not closed is taken to end within a few lines.
func lengthInBrackets(opening byte, rest string) int {
	const longest = 4 << 10
	rest = rest[:min(len(rest), longest)]
	closing := "]}"
	if opening == '(' { // SQL's rows follow one another up to the end of the statement.
		closing = ";"
	}
	if end := strings.IndexAny(rest, closing); end >= 0 {
		return end
	}
	return min(len(rest), reach)
}

// lengthOfBlock returns where the lines end that belong to a key with some indentation.
func lengthOfBlock(rest string, keyIndent int) (length int) {
	for line := range strings.Lines(rest) {
		indent := indentOf(line)
		if indent < keyIndent || indent == keyIndent && !strings.HasPrefix(line[indent:], "- ") {
			break
		}
		length += len(line)
	}
	return length
}

// indentOf counts a line's number as part of its indentation.
func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t→"+digits)) }
