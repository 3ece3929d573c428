package markdown

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Passage is a stretch of text. Its position covers exactly that text.
type Passage struct {
	source.Span
	// Text is the text as written.
	Text string `expr:"text"`
}

func (d *Document) passage(start, end int) Passage {
	return Passage{Span: d.file.Span(start, end), Text: d.file.Text[start:end]}
}

// InlineCode returns what stands between the backticks of each code span.
func (d *Document) InlineCode() []Passage {
	var spans []Passage
	for _, in := range d.allInlines() {
		if in.kind != inlineCode {
			continue
		}
		ticks := runLength(d.file.Text[in.start:], '`')
		start, end := int(in.start)+ticks, int(in.end)-ticks
		if code := d.file.Text[start:end]; code[0] == ' ' && code[len(code)-1] == ' ' && runLength(code, ' ') < len(code) {
			start, end = start+1, end-1
		}
		spans = append(spans, d.passage(start, end))
	}
	return spans
}

// Comments returns each HTML comment outside code, with its "<!--" and "-->".
func (d *Document) Comments() []Passage {
	var comments []Passage
	for _, in := range d.linksAndComments() {
		if in.kind == inlineComment {
			comments = append(comments, d.passage(int(in.start), int(in.end)))
		}
	}
	return comments
}

// Prose returns the stretches between code blocks and code spans, except blank
// ones. They keep all other markup, HTML comments included.
func (d *Document) Prose() []Passage {
	var prose []Passage
	at, inlines := d.root.Start, d.allInlines()
	cut := func(start, end int) {
		if strings.TrimSpace(d.file.Text[at:start]) != "" {
			prose = append(prose, d.passage(at, start))
		}
		at = end
	}
	cutBlock := func(start, end int) {
		for ; len(inlines) > 0 && int(inlines[0].start) < start; inlines = inlines[1:] {
			if inlines[0].kind == inlineCode {
				cut(int(inlines[0].start), int(inlines[0].end))
			}
		}
		cut(start, end)
	}
	for b := range d.Blocks() {
		if b.Kind == KindFence || b.Kind == KindIndented {
			cutBlock(b.Start, b.End)
		}
	}
	cutBlock(d.root.End, d.root.End)
	return prose
}

// Words returns the text of a paragraph or heading with each code span
// overwritten by backticks, and each comment and link target by spaces, so that
// offsets into it are those into [Document.Text].
func (d *Document) Words(b *Block) []byte {
	start, end := d.Content(b)
	words := []byte(d.file.Text[start:end])
	p := inlineParser{doc: d}
	p.parse(start, end)
	for _, in := range p.found {
		from, filler := int(in.start), byte(' ')
		switch in.kind {
		case inlineCode:
			filler = '`'
		case inlineLink, inlineImage:
			words[from-start] = ' '
			from += len("[") + len(in.link.text)
		}
		for i := from; i < int(in.end); i++ {
			words[i-start] = filler
		}
	}
	return words
}
