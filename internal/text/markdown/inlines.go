package markdown

import (
	"slices"
	"strings"
)

type inlineKind uint8

const (
	inlineCode inlineKind = iota
	inlineComment
	inlineLink
	inlineImage
)

// An inline is an element within a line. Emphasis is not one: no fact needs it.
type inline struct {
	kind       inlineKind
	start, end int32
	link       *linkParts
}

type linkParts struct {
	text string
	target
}

// allInlines returns the inline elements of the document, ordered by their start.
func (d *Document) allInlines() []inline {
	d.findInlines.Do(func() {
		d.inlines = d.parseInlines(false)
		if len(d.inlines) == maxInlines {
			d.exceed(int(d.inlines[maxInlines-1].start), "inlines", maxInlines, "links, comments and code spans in a file")
		}
	})
	return d.inlines
}

// linksAndComments is allInlines without most code spans, which are most of the work.
func (d *Document) linksAndComments() []inline {
	if len(d.file.Text) > maxInlines {
		return d.allInlines() // Code spans count towards the limit.
	}
	return d.parseInlines(true)
}

func (d *Document) parseInlines(skipCode bool) []inline {
	p := inlineParser{doc: d}
	for b := range d.Blocks() {
		if b.Kind != KindParagraph && b.Kind != KindHeading && b.Kind != KindRow && b.Kind != KindHTML {
			continue
		}
		if text := d.file.Text[b.Start:b.End]; skipCode && strings.IndexByte(text, '[') < 0 && strings.IndexByte(text, '<') < 0 {
			continue
		}
		switch b.Kind {
		case KindRow:
			for start, end := range cells(d.Text(b)) {
				p.parse(b.Start+start, b.Start+end)
			}
		case KindHTML:
			p.parseHTML(b)
		default:
			p.parse(d.Content(b))
		}
	}
	// A link is found at its end, after the elements in its text.
	slices.SortFunc(p.found, func(a, b inline) int { return int(a.start - b.start) })
	return p.found
}

type inlineParser struct {
	doc   *Document
	found []inline

	text     string // The file, up to the end of the current block.
	brackets []int  // The offsets of the "[" that are still open.
	lastLink int    // Where the last link starts. Links do not nest, so no earlier "[" opens one.
	escaped  int    // The offset of the last escaped character.

	// These remember searches that failed, which keeps the time linear.
	lastTicks map[int]int // By its length, the last run of backticks in the block.
	missing   []string    // The ends of markup that the rest of the block lacks.
}

var startsInline = [256]bool{'\\': true, '`': true, '<': true, '[': true, ']': true}

func (p *inlineParser) parse(start, end int) {
	text := p.doc.file.Text[:end]
	p.text, p.brackets, p.lastTicks, p.missing = text, p.brackets[:0], nil, nil
	for i := start; i < len(text); {
		if !startsInline[text[i]] {
			i++
			continue
		}
		switch text[i] {
		case '\\':
			if isEscape(text, i) {
				i++
				p.escaped = i
			}
			i++
		case '`':
			i = p.codeSpan(i)
		case '<':
			i = p.angleBracket(i)
		case '[':
			if len(p.brackets) == maxInlines {
				p.brackets = p.brackets[:0] // Bounds the memory. No real link holds so many.
			}
			p.brackets = append(p.brackets, i)
			i++
		case ']':
			i = p.closeBracket(i)
		}
	}
}

func (p *inlineParser) add(kind inlineKind, start, end int, link *linkParts) int {
	if len(p.found) < maxInlines {
		p.found = append(p.found, inline{kind: kind, start: int32(start), end: int32(end), link: link})
	}
	return end
}

// The following methods read what starts at an offset, and return where to go on.

func (p *inlineParser) codeSpan(start int) int {
	length := runLength(p.text[start:], '`')
	if p.lastTicks != nil && p.lastTicks[length] <= start {
		return start + length
	}
	for at, n := nextTicks(p.text, start+length); n > 0; at, n = nextTicks(p.text, at+n) {
		if n == length {
			return p.add(inlineCode, start, at+n, nil)
		}
	}
	p.lastTicks = map[int]int{}
	for at, n := nextTicks(p.text, start+length); n > 0; at, n = nextTicks(p.text, at+n) {
		p.lastTicks[n] = at
	}
	return start + length
}

func nextTicks(s string, from int) (at, length int) {
	i := strings.IndexByte(s[from:], '`')
	if i < 0 {
		return 0, 0
	}
	return from + i, runLength(s[from+i:], '`')
}

func (p *inlineParser) angleBracket(start int) int {
	s := p.text[start:]
	if length, destination := autolink(s); length > 0 {
		return p.add(inlineLink, start, start+length, &linkParts{text: s[1 : length-1], target: target{destination: destination}})
	}
	end := markupEnd(s)
	if end == "" || slices.Contains(p.missing, end) {
		return start + max(tagLength(s), 1)
	}
	n := strings.Index(s[2:], end)
	if n < 0 {
		p.missing = append(p.missing, end)
		return start + 1
	}
	if end == commentEnd {
		p.add(inlineComment, start, start+2+n+len(end), nil)
	}
	return start + 2 + n + len(end)
}

func (p *inlineParser) closeBracket(at int) int {
	if len(p.brackets) == 0 {
		return at + 1
	}
	open := p.brackets[len(p.brackets)-1]
	p.brackets = p.brackets[:len(p.brackets)-1]
	image := open > 0 && p.text[open-1] == '!' && (open == 1 || p.escaped != open-1)
	if !image && open < p.lastLink {
		return at + 1
	}
	to, end := parseInlineTarget(p.text, at+1)
	if end == 0 {
		to, end = p.reference(open, at+1)
		if end == 0 {
			return at + 1
		}
	}
	link := &linkParts{text: p.text[open+1 : at], target: to}
	if image {
		return p.add(inlineImage, open-1, end, link)
	}
	p.lastLink = open
	return p.add(inlineLink, open, end, link)
}

// reference resolves "[text][label]", "[label][]" or "[label]", of which the
// first pair of brackets spans open to after. Its end is 0 if there is no such label.
func (p *inlineParser) reference(open, after int) (to target, end int) {
	if len(p.doc.definitions) == 0 {
		return target{}, 0
	}
	end = max(labelEnd(p.text, after), after)
	if end > after+len("[]") {
		open, after = after, end
	} else if labelEnd(p.text, open) != after {
		return target{}, 0
	}
	to, ok := p.doc.definitions[normalizeLabel(p.text[open+1:after-1])]
	if !ok {
		return target{}, 0
	}
	return to, end
}

// parseHTML finds the comments of an HTML block. One that is not closed hides the rest of it.
func (p *inlineParser) parseHTML(b *Block) {
	text := p.doc.file.Text[:b.End]
	for at := b.Start; ; {
		i := strings.Index(text[at:], "<!--")
		if i < 0 {
			return
		}
		start, end := at+i, len(text)
		if n := strings.Index(text[start+2:], commentEnd); n >= 0 {
			end = start + 2 + n + len(commentEnd)
		}
		at = p.add(inlineComment, start, end, nil)
	}
}
