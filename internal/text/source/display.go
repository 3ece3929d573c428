package source

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Printable returns s on one line, with each character that a terminal would
// obey or hide (escapes, reordering marks, tags) spelt out.
func Printable(s string) string {
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\t' || r == '\n':
			b.WriteByte(' ')
		case isControl(r):
			fmt.Fprintf(&b, "<U+%04X>", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// PrintableLines is [Printable] for text whose line breaks are to be kept.
func PrintableLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

func isControl(r rune) bool {
	const joiner = '\u200D' // holds emoji together
	if r < 0xA0 {
		return r < ' ' || r >= 0x7F
	}
	return r != joiner && unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Width returns the number of terminal cells that printable text fills.
func Width(s string) int {
	cells := 0
	for _, r := range s {
		switch {
		case r < 0x300:
			cells++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

// Underline returns a printable window of line around the columns [from, to),
// and the row of carets that belongs under it.
func Underline(line string, from, to int) (shown, carets string) {
	const window, lead = 100, 40 // in cells
	runes := []rune(line)
	start := min(max(from-1, 0), len(runes))
	end := min(max(to-1, start), len(runes))
	cells := func(i int) int { return Width(Printable(string(runes[i]))) }

	last, used := start, 0
	for ; last < len(runes) && used < window-lead; last++ {
		used += cells(last)
	}
	first := start
	for ; first > 0 && used < window; first-- {
		used += cells(first - 1)
	}
	for ; last < len(runes) && used < window; last++ {
		used += cells(last)
	}

	before := Printable(string(runes[first:start]))
	if first > 0 {
		before = "…" + before
	}
	shown = before + Printable(string(runes[start:last]))
	if last < len(runes) {
		shown += "…"
	}
	marked := Width(Printable(string(runes[start:min(end, last)])))
	return shown, strings.Repeat(" ", Width(before)) + strings.Repeat("^", max(marked, 1))
}
