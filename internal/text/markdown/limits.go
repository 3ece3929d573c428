package markdown

import "github.com/skillcheck/skillcheck/internal/text/source"

const (
	maxNesting    = 100     // Further markers are read as text.
	maxTableCells = 250_000 // Columns times rows. Further rows are read as text.
	maxInlines    = 200_000 // Further links, comments and code spans are read as text.
	maxBlocks     = 200_000 // Further lines have no structure.
)

// AlwaysWhole is the length in bytes up to which no limit costs a document a link or a comment.
const AlwaysWhole = min(maxInlines, maxBlocks)

// A Problem is a place at which a document passes one of the parser's limits.
// What lies beyond the limit is read as plain text.
type Problem struct {
	source.Span
	// Kind is "nesting", "table", "blocks" or "inlines".
	Kind string `expr:"kind"`
	// Limit is the most that is read.
	Limit int `expr:"limit"`
	// Unit is what the limit counts, such as "cells in a table".
	Unit string `expr:"unit"`
}

func (d *Document) exceed(at int, kind string, limit int, unit string) {
	for _, p := range d.problems {
		if p.Kind == kind {
			return
		}
	}
	d.problems = append(d.problems, Problem{Span: d.file.Span(at, at), Kind: kind, Limit: limit, Unit: unit})
}
