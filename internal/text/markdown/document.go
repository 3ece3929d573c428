// Package markdown finds the structure of CommonMark text with GitHub's tables.
//
// It renders nothing and copies almost nothing: blocks are found in one pass
// over the lines, inline elements only when something asks for them, and text
// is returned as written. Time and memory are linear in the size of the input.
package markdown

import (
	"iter"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Document is parsed Markdown. It is safe for concurrent use. Each method
// builds its result anew, in the order of the text.
type Document struct {
	file        *source.File
	root        *Block
	definitions map[string]target // by normalized label
	problems    []Problem

	findInlines sync.Once
	inlines     []inline
}

// Parse reads the Markdown that begins at byte offset start of f.Text.
func Parse(f *source.File, start int) *Document {
	d := &Document{file: f, root: &Block{Kind: KindRoot, Start: start, End: len(f.Text)}}
	parseBlocks(d)
	return d
}

// File returns the file that d was read from.
func (d *Document) File() *source.File { return d.file }

// Problems returns the first place at which each limit was passed.
func (d *Document) Problems() []Problem {
	if len(d.file.Text) > maxInlines { // A shorter text need not be searched.
		d.allInlines()
	}
	return d.problems
}

// Blocks yields every block, parents before their children.
func (d *Document) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := d.root.First; b != nil && yield(b); {
			if b.First != nil {
				b = b.First
			} else {
				b = b.following()
			}
		}
	}
}

// Text returns the source of b. That of a heading is its title alone. Lines
// after the first keep the indentation and quote marks of their containers.
func (d *Document) Text(b *Block) string {
	start, end := d.Content(b)
	return d.file.Text[start:end]
}

// Content returns the bounds of [Document.Text] as offsets into the file's Text.
func (d *Document) Content(b *Block) (start, end int) {
	if b.Kind == KindHeading {
		from, to := headingTitle(d.file.Text[b.Start:b.End], b.Marker)
		return b.Start + from, b.Start + to
	}
	return b.Start, b.End
}

// A Kind is a kind of block.
type Kind uint8

// The kinds of block. A list holds items, a table holds rows of which the first
// is its header, and the root, quotes and items hold any other kind.
const (
	KindRoot Kind = iota
	KindQuote
	KindList
	KindItem
	KindTable
	KindRow
	KindParagraph
	KindHeading
	KindFence
	KindIndented
	KindHTML
	KindBreak
	KindDefinitions
)

// A Block is a node of a document's tree.
type Block struct {
	// Kind tells which of the other fields have a meaning.
	Kind Kind
	// Marker is the character that makes the block: a bullet, the "." or ")"
	// after an item's number, or that of a fence, a heading or its underline.
	Marker byte
	closed bool  // A fence has its closing line.
	indent uint8 // The columns by which an item's content is indented.
	// Number is a heading's level, an item's number or a fence's length.
	Number int32
	// Start and End are byte offsets into the file's Text.
	Start, End int
	// Parent, First and Next are the enclosing block, the first child and the next sibling.
	Parent, First, Next *Block
}

// Ordered reports whether a list or an item is numbered.
func (b *Block) Ordered() bool { return b.Marker == '.' || b.Marker == ')' }

// Children yields the blocks directly inside b.
func (b *Block) Children() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for child := b.First; child != nil && yield(child); {
			child = child.Next
		}
	}
}

// following returns the first block that starts after b ends, or nil.
func (b *Block) following() *Block {
	for ; b != nil; b = b.Parent {
		if b.Next != nil {
			return b.Next
		}
	}
	return nil
}
