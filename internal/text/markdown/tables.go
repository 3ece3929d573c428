package markdown

import (
	"iter"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Table is a table in GitHub's syntax.
type Table struct {
	source.Span
	// Header holds the titles of the columns.
	Header []string `expr:"header"`
	// Rows are the rows below the header.
	Rows []Row `expr:"rows"`
}

// A Row is a row of a table.
type Row struct {
	source.Span
	// Cells are its cells as written, which may be more or fewer than the header's.
	Cells []string `expr:"cells"`
}

// Tables returns every table.
func (d *Document) Tables() []Table {
	var tables []Table
	for b := range d.Blocks() {
		if b.Kind != KindTable {
			continue
		}
		table := Table{Span: d.span(b), Header: d.Cells(b.First)}
		for row := b.First.Next; row != nil; row = row.Next {
			table.Rows = append(table.Rows, Row{Span: d.span(row), Cells: d.Cells(row)})
		}
		tables = append(tables, table)
	}
	return tables
}

// Cells returns the cells of a row as written.
func (d *Document) Cells(row *Block) []string {
	text := d.Text(row)
	texts := make([]string, 0, strings.Count(text, "|")+1)
	for start, end := range cells(text) {
		texts = append(texts, text[start:end])
	}
	return texts
}

// cells yields the bounds of each cell of a row, without the white space around it.
func cells(row string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		row := trimRight(row)
		for at := len(row) - len(strings.TrimPrefix(row, "|")); at < len(row); {
			pipe := nextPipe(row, at)
			start := skipWhile(row, at, isBlank)
			if !yield(start, start+len(trimRight(row[start:pipe]))) {
				return
			}
			at = pipe + 1
		}
	}
}

// nextPipe returns the offset of the next "|" that is not escaped, or len(row).
func nextPipe(row string, at int) int {
	for {
		i := strings.IndexByte(row[at:], '|')
		if i < 0 {
			return len(row)
		}
		at += i
		if at == 0 || row[at-1] != '\\' {
			return at
		}
		at++
	}
}

func countCells(row string) int {
	n := 0
	for range cells(row) {
		n++
	}
	return n
}
