package markdown

import "strings"

// A blockParser follows the strategy in the appendix of the CommonMark
// specification: each line continues some of the open blocks, may start new
// ones, and gives what is left to the innermost.
type blockParser struct {
	doc  *Document
	line line

	open    []openBlock // From the root inwards.
	matched int         // How many of them the current line continues.

	lastLine   int      // Where the last line of the open paragraph starts.
	columns    int      // Of the open table.
	tableCells int      // So far in the open table.
	html       htmlKind // Of the open HTML block.

	blocks int
}

type openBlock struct {
	*Block
	last *Block // Its last child.
}

func parseBlocks(d *Document) {
	p := blockParser{doc: d, open: append(make([]openBlock, 0, 8), openBlock{Block: d.root})}
	text := d.file.Text
	for start := d.root.Start; start < len(text); {
		if p.blocks > maxBlocks {
			d.exceed(start, "blocks", maxBlocks, "blocks in a file")
			break
		}
		end := lineEnd(text, start)
		p.line = line{text: text[:end], at: start}
		p.line.findFirst()
		p.readLine()
		start = end + 1
	}
	p.closeTo(1)
}

func lineEnd(s string, from int) int {
	if i := strings.IndexByte(s[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(s)
}

func (p *blockParser) tip() *Block { return p.open[len(p.open)-1].Block }

func (p *blockParser) readLine() {
	for p.matched = 1; p.matched < len(p.open) && p.continues(p.open[p.matched].Block); {
		p.matched++
	}
	if p.matched == len(p.open) && p.addVerbatim() {
		return
	}
	for !p.line.blank() {
		if p.startLeaf() {
			return
		}
		if !p.startContainer() {
			p.addText()
			return
		}
	}
	p.closeTo(p.matched)
}

// continues consumes the prefix by which the line continues b, if it has one.
func (p *blockParser) continues(b *Block) bool {
	l := &p.line
	switch b.Kind {
	case KindQuote:
		if !l.skipQuote() {
			return false
		}
		b.End = l.at
	case KindItem:
		if l.blank() {
			return b.First != nil
		}
		if l.indent < int(b.indent) {
			return false
		}
		l.skipIndent(int(b.indent))
	case KindIndented:
		return l.blank() || l.indent >= codeIndent
	case KindHTML:
		return !l.blank() || p.html.ends != nil
	case KindParagraph, KindTable:
		return !l.blank()
	}
	return true
}

// addVerbatim gives the line to an open block whose content is not Markdown.
func (p *blockParser) addVerbatim() bool {
	b, l := p.tip(), &p.line
	if b.Kind != KindFence && b.Kind != KindIndented && b.Kind != KindHTML {
		return false
	}
	if l.blank() {
		return true
	}
	b.End = len(l.text)
	b.closed = b.Kind == KindFence && l.indent < codeIndent && closesFence(l.rest(), b)
	if b.closed || b.Kind == KindHTML && p.html.endsIn(l.rest()) {
		p.closeTo(len(p.open) - 1)
	}
	return true
}

// addText gives the line to the open paragraph or table, or to a new paragraph.
func (p *blockParser) addText() {
	b := p.tip()
	switch {
	case b.Kind == KindParagraph:
		b.End = p.line.end()
	case b.Kind == KindTable && p.matched == len(p.open) && p.roomForRow():
		p.attach(Block{Kind: KindRow, Start: p.line.first, End: p.line.end()})
	default:
		p.push(Block{Kind: KindParagraph})
	}
	p.lastLine = p.line.first
}

func (p *blockParser) roomForRow() bool {
	p.tableCells += p.columns
	if p.tableCells > maxTableCells {
		p.doc.exceed(p.tip().Start, "table", maxTableCells, "cells in a table")
		return false
	}
	return true
}

// push opens b at the cursor, after closing the blocks that cannot hold it.
func (p *blockParser) push(b Block) *Block {
	p.closeTo(p.matched)
	for !holds(p.tip(), &b) {
		p.closeTo(len(p.open) - 1)
	}
	b.Start, b.End = p.line.first, p.line.end()
	added := p.attach(b)
	p.open = append(p.open, openBlock{Block: added})
	p.matched = len(p.open)
	return added
}

func holds(parent, child *Block) bool {
	if parent.Kind == KindList {
		return child.Kind == KindItem
	}
	return parent.Kind == KindRoot || parent.Kind == KindQuote || parent.Kind == KindItem
}

// attach makes b the last child of the innermost open block.
func (p *blockParser) attach(b Block) *Block {
	added := &b
	parent := &p.open[len(p.open)-1]
	p.blocks++
	b.Parent = parent.Block
	if parent.last == nil {
		parent.First = added
	} else {
		parent.last.Next = added
	}
	parent.last = added
	return added
}

// closeTo leaves depth blocks open.
func (p *blockParser) closeTo(depth int) {
	for len(p.open) > depth {
		b := p.open[len(p.open)-1]
		if b.last != nil {
			b.End = max(b.End, b.last.End)
		}
		if b.Kind == KindParagraph {
			p.doc.takeDefinitions(b.Block)
		}
		p.open = p.open[:len(p.open)-1]
	}
	p.matched = min(p.matched, depth)
}
