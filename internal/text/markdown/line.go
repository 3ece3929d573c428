package markdown

import "strings"

const (
	tabStop    = 4
	codeIndent = 4
)

// A line is a cursor in one line of text. It may stand in the middle of a tab,
// because containers consume indentation by columns.
type line struct {
	text   string // The file, up to the end of the line.
	at     int
	column int
	first  int // The offset of the next character that is not white space.
	indent int // The columns between at and first.
}

func (l *line) findFirst() {
	column := l.column
	for l.first = l.at; l.first < len(l.text) && isBlank(l.text[l.first]); l.first++ {
		column = columnAfter(l.text[l.first], column)
	}
	l.indent = column - l.column
}

func columnAfter(c byte, column int) int {
	if c == '\t' {
		return column + tabStop - column%tabStop
	}
	return column + 1
}

// rest returns what is left of the line, without its indentation.
func (l *line) rest() string { return l.text[l.first:] }

func (l *line) blank() bool { return l.first == len(l.text) }

// skipIndent consumes up to n columns of white space.
func (l *line) skipIndent(n int) {
	n = min(n, l.indent)
	l.indent -= n
	for goal := l.column + n; l.column < goal; l.at++ {
		l.column = columnAfter(l.text[l.at], l.column)
		if l.column > goal {
			l.column = goal
			return
		}
	}
}

// skipMarker consumes the indentation and n characters.
func (l *line) skipMarker(n int) {
	l.at, l.column = l.first+n, l.column+l.indent+n
	l.findFirst()
}

// skipQuote consumes a quote's marker, if there is one.
func (l *line) skipQuote() bool {
	if l.indent >= codeIndent || !strings.HasPrefix(l.rest(), ">") {
		return false
	}
	l.skipMarker(1)
	l.skipIndent(1)
	return true
}

// end returns the offset after the last character that is not white space.
func (l *line) end() int { return l.first + len(trimRight(l.rest())) }

func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isPunctuation(c byte) bool { return '!' <= c && c <= '~' && !isDigit(c) && !isLetter(c) }

func trimRight(s string) string {
	for s != "" && isBlank(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// skipWhile returns the first offset from i on whose character is not accepted.
func skipWhile(s string, i int, accept func(byte) bool) int {
	for i < len(s) && accept(s[i]) {
		i++
	}
	return i
}

// runLength returns how many times s repeats c at its start.
func runLength(s string, c byte) int {
	n := 0
	for n < len(s) && s[n] == c {
		n++
	}
	return n
}
