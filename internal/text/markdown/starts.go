package markdown

// inParagraph reports whether the line would continue a paragraph even if
// lines could not be lazy, that is, omit the prefixes of their containers.
func (p *blockParser) inParagraph() bool {
	return p.matched == len(p.open) && p.tip().Kind == KindParagraph
}

// startLeaf starts a block that takes the rest of the line, if one starts here.
func (p *blockParser) startLeaf() bool {
	s, afterText := p.line.rest(), p.tip().Kind == KindParagraph
	if p.line.indent >= codeIndent {
		if !afterText {
			p.push(Block{Kind: KindIndented})
		}
		return !afterText
	}
	switch s[0] {
	case '#':
		if level := headingLevel(s); level > 0 {
			p.push(Block{Kind: KindHeading, Marker: '#', Number: int32(level)})
			p.closeTo(len(p.open) - 1)
			return true
		}
	case '`', '~':
		if length := fenceLength(s); length > 0 {
			p.push(Block{Kind: KindFence, Marker: s[0], Number: int32(length)})
			return true
		}
	case '<':
		if kind, ok := htmlStart(s, afterText); ok {
			p.push(Block{Kind: KindHTML})
			p.html = kind
			if kind.endsIn(s) {
				p.closeTo(len(p.open) - 1)
			}
			return true
		}
	case '=', '-', '*', '_', '|', ':':
		if p.underline() || p.startTable() {
			return true
		}
		if isThematicBreak(s) {
			p.push(Block{Kind: KindBreak, Marker: s[0]})
			p.closeTo(len(p.open) - 1)
			return true
		}
	}
	return false
}

// underline turns the open paragraph into a heading, if the line underlines it.
func (p *blockParser) underline() bool {
	b, level := p.tip(), underlineLevel(p.line.rest())
	if level == 0 || !p.inParagraph() {
		return false
	}
	p.doc.takeDefinitions(b)
	if b.Kind != KindParagraph {
		p.closeTo(len(p.open) - 1)
		return false
	}
	b.Kind, b.Marker, b.Number, b.End = KindHeading, p.line.rest()[0], int32(level), p.line.end()
	p.closeTo(len(p.open) - 1)
	return true
}

// startTable turns the last line of the open paragraph into a table's header,
// if the current line is a delimiter row with as many columns.
func (p *blockParser) startTable() bool {
	b, text := p.tip(), p.line.text
	if length, _ := itemMarker(p.line.rest()); length > 0 || !p.inParagraph() {
		return false
	}
	columns := delimiterColumns(p.line.rest())
	if columns == 0 || columns != countCells(text[p.lastLine:b.End]) {
		return false
	}
	header := Block{Kind: KindRow, Start: p.lastLine, End: b.End}
	if b.Start == header.Start {
		b.Kind, b.End = KindTable, p.line.end()
	} else {
		for b.End = header.Start; text[b.End] != '\n'; {
			b.End--
		}
		b.End = len(trimRight(text[:b.End]))
		p.push(Block{Kind: KindTable}).Start = header.Start
	}
	p.attach(header)
	p.columns, p.tableCells = columns, columns
	return true
}

// startContainer starts a quote or a list item, if one starts here.
func (p *blockParser) startContainer() bool {
	l := &p.line
	s := l.rest()
	length, number := itemMarker(s)
	if l.indent >= codeIndent || length == 0 && s[0] != '>' {
		return false
	}
	if p.matched > maxNesting {
		p.doc.exceed(l.first, "nesting", maxNesting, "levels of nested lists, items and quotes")
		return false
	}
	if length == 0 {
		p.push(Block{Kind: KindQuote, Marker: '>'})
		return l.skipQuote()
	}
	empty := len(trimRight(s)) == length
	if p.inParagraph() && (empty || length > 1 && number != 1) {
		return false
	}
	marker := s[length-1]
	if list := p.open[p.matched-1]; list.Kind != KindList || list.Marker != marker {
		p.push(Block{Kind: KindList, Marker: marker})
	}
	item := p.push(Block{Kind: KindItem, Marker: marker, Number: int32(number)})
	before := l.indent
	l.skipMarker(length)
	padding := l.indent
	if empty || padding > codeIndent {
		padding = 1
	}
	l.skipIndent(padding)
	item.indent = uint8(before + length + padding)
	return true
}
