package redact

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// appendColumns adds the cells that stand under a heading such as "password", in CSV or in a table that is drawn or aligned.
func (r *Redactor) appendColumns(spans []span, text string) []span {
	headings, _ := r.headings.FindAll(text, 0) // Only JavaScript's patterns can fail.
	for len(headings) > 0 {
		start := strings.LastIndexByte(text[:headings[0].Start], '\n') + 1
		header, _, _ := strings.Cut(text[start:], "\n")
		separator := separatorOf(headings[0].Groups[0])
		var columns []int
		first := nameStart(headings[0]) - start
		for counted, column := start, 0; len(headings) > 0 && headings[0].Start < start+len(header); headings = headings[1:] {
			name := nameStart(headings[0])
			column += strings.Count(text[counted:name], string(separator))
			counted, columns = name, append(columns, column)
		}
		end := len(text)
		if len(headings) > 0 {
			end = strings.LastIndexByte(text[:headings[0].Start], '\n') + 1 // Another table starts there.
		}
		next, _, _ := strings.Cut(strings.TrimPrefix(text[start+len(header):], "\n"), "\n")
		switch {
		case separator == ' ':
			spans = r.appendAligned(spans, text[:end], start+len(header)+1, first)
		case separator != '|' || isRule(next) || !strings.Contains(header, " "): // Else it is a row that names its own value.
			spans = r.appendCells(spans, text[:end], start, separator, r.withAdjacent(columns, header, separator))
		}
	}
	return spans
}

// withAdjacent adds the columns of secrets that follow one of some others. A search misses
// those, since the match before has taken the separator.
func (r *Redactor) withAdjacent(columns []int, header string, separator rune) []int {
	mark := string(separator)
	cells := strings.Split(strings.TrimSuffix(header, "\r"), mark)
	all := slices.Clone(columns)
	for _, column := range columns {
		_, isKnown := slices.BinarySearch(columns, column+1)
		if !isKnown && column+1 < len(cells) && occurs(r.headings, mark+cells[column+1]+mark) {
			all = append(all, column+1)
		}
	}
	return all
}

// nameStart returns the offset of a heading's name, without the separator that was matched before it.
func nameStart(heading search.Match) int {
	return heading.Start + strings.Index(heading.Groups[0], heading.Groups[1])
}

// isRule reports whether a line is drawn under the header of a table, as Markdown and the clients of databases do.
func isRule(line string) bool {
	return strings.Contains(line, "-") && strings.Trim(line, "|+:- \t\r\n→"+digits) == ""
}

// separatorOf returns the separator of cells that a heading was matched with, which is a space if they are aligned.
func separatorOf(heading string) rune {
	at := strings.LastIndexAny(heading, ",，;\t|")
	if at < 0 {
		return ' '
	}
	separator, _ := utf8.DecodeRuneInString(heading[at:])
	return separator
}

// appendAligned adds the word that starts at a column of each row from an offset on, up to the first row that has none there.
func (r *Redactor) appendAligned(spans []span, text string, start, column int) []span {
	for row := range strings.Lines(text[min(start, len(text)):]) {
		isAligned := column < len(row) && strings.HasSuffix(row[:column], "  ")
		if !isAligned && !isRule(row) {
			break
		}
		value, _, _ := strings.Cut(strings.TrimRight(row[min(column, len(row)):], "\r\n"), " ")
		if mayBeSecretCell(value) && !occurs(r.harmless, value) {
			spans = append(spans, span{start + column, start + column + len(value)})
		}
		start += len(row)
	}
	return spans
}

// appendCells adds some columns of the table that starts at an offset. The table ends
// at the first row that has another number of cells than its header.
func (r *Redactor) appendCells(spans []span, text string, start int, separator rune, columns []int) []span {
	table := csv.NewReader(strings.NewReader(text[start:]))
	table.Comma, table.LazyQuotes = separator, true
	if _, err := table.Read(); err != nil {
		return spans
	}
	for {
		rowStart := start + int(table.InputOffset())
		cells, err := table.Read()
		row := text[rowStart : start+int(table.InputOffset())]
		if isRule(row) {
			continue
		}
		if err != nil {
			return spans
		}
		for _, column := range columns {
			cell := cells[min(column, len(cells)-1)]
			value := strings.Trim(cell[strings.LastIndexByte(cell, '\t')+1:], " `") // A line's number may come first.
			if mayBeSecretCell(value) && !occurs(r.harmless, value) {
				spans = appendOccurrences(spans, row, value, rowStart)
			}
		}
	}
}

// mayBeSecretCell tells a password from what such a column also holds: a word such as "expired", a date, a figure or stars.
func mayBeSecretCell(value string) bool {
	const shortest = 6
	isMixed := len(value) >= shortest && strings.ContainsAny(value, digits+"!@#$%^&*")
	return strings.ContainsFunc(value, unicode.IsLetter) && (isMixed || isDistinctive(value)) && !strings.Contains(value, "***")
}

// headerAbove returns where the table starts that has a row at an offset, if it has a column of secrets, and else that offset.
func headerAbove(text string, offset int) int {
	const longestTable = 64 << 10
	from := max(offset-longestTable, 0)
	row, _, _ := strings.Cut(text[offset:min(offset+longestTable, len(text))], "\n")
	separator := strings.IndexAny(row, "|,;\t")
	if separator < 0 {
		return offset
	}
	top := offset
	for top > from {
		above := from + strings.LastIndexByte(text[from:top-1], '\n') + 1
		if strings.IndexByte(text[above:top], row[separator]) < 0 {
			break
		}
		top = above
	}
	if top == offset || !occurs(builtinMask().headings, text[top:offset]) {
		return offset
	}
	return top
}
