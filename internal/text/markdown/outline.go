package markdown

import "github.com/skillcheck/skillcheck/internal/text/source"

// A Heading is a heading of either style.
type Heading struct {
	source.Span
	// Level is 1 to 6.
	Level int `expr:"level"`
	// Text is the title as written, without the marks that make it a heading.
	Text string `expr:"text"`
	// Section is what lies between it and the next heading of the same or a higher rank.
	Section Passage `expr:"section"`
}

// Headings returns every heading.
func (d *Document) Headings() []Heading {
	var headings []Heading
	var open []int // The headings whose sections have not ended.
	endSections := func(level, at int) {
		for ; len(open) > 0 && headings[open[len(open)-1]].Level >= level; open = open[:len(open)-1] {
			h := &headings[open[len(open)-1]]
			_, end := h.Offsets()
			h.Section = d.passage(min(end+1, at), at)
		}
	}
	for b := range d.Blocks() {
		if b.Kind == KindHeading {
			endSections(int(b.Number), b.Start)
			open = append(open, len(headings))
			headings = append(headings, Heading{Span: d.span(b), Level: int(b.Number), Text: d.Text(b)})
		}
	}
	endSections(1, d.root.End)
	return headings
}

// A List is a bulleted or numbered list.
type List struct {
	source.Span
	// Ordered is whether it is numbered.
	Ordered bool `expr:"ordered"`
	// Depth is 1, and one more for each list around it.
	Depth int `expr:"depth"`
	// Items are its own items, without those of the lists inside them.
	Items []Item `expr:"items"`
}

// An Item is an item of a list, from its marker to the end of all that it holds.
type Item struct {
	source.Span
	// Text is its first paragraph as written.
	Text string `expr:"text"`
	// Number is the number written before it, or 0 for a bullet.
	Number int `expr:"number"`
}

// Lists returns every list, nested ones included.
func (d *Document) Lists() []List {
	var lists []List
	for b := range d.Blocks() {
		if b.Kind != KindList {
			continue
		}
		list := List{Span: d.span(b), Ordered: b.Ordered()}
		for outer := b; outer != nil; outer = outer.Parent {
			if outer.Kind == KindList {
				list.Depth++
			}
		}
		for child := range b.Children() {
			item := Item{Span: d.span(child), Number: int(child.Number)}
			if child.First != nil && child.First.Kind == KindParagraph {
				item.Text = d.Text(child.First)
			}
			list.Items = append(list.Items, item)
		}
		lists = append(lists, list)
	}
	return lists
}

func (d *Document) span(b *Block) source.Span { return d.file.Span(b.Start, b.End) }
