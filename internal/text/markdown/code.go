package markdown

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A CodeBlock is a fenced or indented block of code, fences included.
type CodeBlock struct {
	source.Span
	// Language is the first word after the opening fence, or "".
	Language string `expr:"language"`
	// Info is all that follows the opening fence.
	Info string `expr:"info"`
	// Text is the code as written, without its fences.
	Text string `expr:"text"`
	// Fenced is false for code that is marked by indentation alone.
	Fenced bool `expr:"fenced"`
	// Closed is false for a fence that has no closing line.
	Closed bool `expr:"closed"`
}

// CodeBlocks returns every block of code.
func (d *Document) CodeBlocks() []CodeBlock {
	var blocks []CodeBlock
	for b := range d.Blocks() {
		switch b.Kind {
		case KindIndented:
			blocks = append(blocks, CodeBlock{Span: d.span(b), Text: d.Text(b), Closed: true})
		case KindFence:
			info, code, _ := strings.Cut(d.Text(b)[b.Number:], "\n")
			if b.closed {
				code = code[:max(strings.LastIndexByte(code, '\n'), 0)]
			}
			info = strings.TrimSpace(info)
			language := info[:skipWhile(info, 0, func(c byte) bool { return !isBlank(c) })]
			blocks = append(blocks, CodeBlock{
				Span: d.span(b), Language: language, Info: info, Text: code, Fenced: true, Closed: b.closed,
			})
		}
	}
	return blocks
}
