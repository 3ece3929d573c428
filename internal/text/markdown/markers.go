package markdown

import "strings"

// The functions of this file recognize a line that is not empty and has had its
// indentation removed.

// headingLevel returns the level of a "#" heading, or 0.
func headingLevel(s string) int {
	n := runLength(s, '#')
	if n > 6 || n < len(s) && !isBlank(s[n]) {
		return 0
	}
	return n
}

// headingTitle returns the bounds of the title in the source of a heading.
func headingTitle(s string, marker byte) (start, end int) {
	if marker != '#' {
		return 0, len(trimRight(s[:strings.LastIndexByte(s, '\n')]))
	}
	start = skipWhile(s, runLength(s, '#'), isBlank)
	if open := strings.TrimRight(s, "#"); open != "" && isBlank(open[len(open)-1]) {
		s = trimRight(open)
	}
	return start, max(start, len(s))
}

// underlineLevel returns the level of the heading that s underlines, or 0.
func underlineLevel(s string) int {
	level := strings.IndexByte("=-", s[0]) + 1
	if level == 0 || runLength(s, s[0]) < len(trimRight(s)) {
		return 0
	}
	return level
}

// fenceLength returns the length of the fence that s opens, or 0.
func fenceLength(s string) int {
	n := runLength(s, s[0])
	if n < 3 || s[0] == '`' && strings.Contains(s[n:], "`") {
		return 0
	}
	return n
}

func closesFence(s string, fence *Block) bool {
	n := runLength(s, fence.Marker)
	return n >= int(fence.Number) && n == len(trimRight(s))
}

func isThematicBreak(s string) bool {
	if s[0] != '-' && s[0] != '*' && s[0] != '_' {
		return false
	}
	marks := 0
	for i := range len(s) {
		if s[i] == s[0] {
			marks++
		} else if !isBlank(s[i]) {
			return false
		}
	}
	return marks >= 3
}

// itemMarker returns the length of a list item's marker, or 0, and its number.
func itemMarker(s string) (length, number int) {
	const maxDigits = 9
	for ; length < min(len(s)-1, maxDigits) && isDigit(s[length]); length++ {
		number = number*10 + int(s[length]-'0')
	}
	c := s[length]
	marks := length == 0 && (c == '-' || c == '*' || c == '+') || length > 0 && (c == '.' || c == ')')
	length++
	if !marks || length < len(s) && !isBlank(s[length]) {
		return 0, 0
	}
	return length, number
}

// delimiterColumns returns the columns of a table's delimiter row, or 0.
func delimiterColumns(s string) int {
	columns := 0
	for start, end := range cells(s) {
		dashes := strings.TrimSuffix(strings.TrimPrefix(s[start:end], ":"), ":")
		if dashes == "" || runLength(dashes, '-') < len(dashes) {
			return 0
		}
		columns++
	}
	return columns
}
