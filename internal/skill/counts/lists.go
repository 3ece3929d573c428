package counts

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/markdown"
)

// listGroup counts the items of a list, which later blocks may continue.
func listGroup(doc *markdown.Document, list *markdown.Block, later []*markdown.Block) group {
	size, last := countItems(list)
	g := group{kind: kindList, first: list, size: size, otherSizes: []int{nestedItems(list), labelledItems(doc, list)}}
	if last.First != nil && ellipses.starts(strings.TrimLeft(doc.Text(last.First), "[(（")) != "" {
		return group{}
	}
	g.plain = !list.Ordered() && labelledItems(doc, list) == 0
	if list.Ordered() {
		g.otherSizes = append(g.otherSizes, int(last.Number))
	}
	// Numbers that go on, or a mere change of bullet, continue a list.
	for i, b := range later {
		if b.Kind != markdown.KindList {
			continue
		}
		if b.Ordered() && list.Ordered() && b.First.Number == last.Number+1 || i == 0 && !b.Ordered() && !list.Ordered() {
			size, last = countItems(b)
			g.otherSizes = append(g.otherSizes, g.size)
			g.size += size
		} else if b.Ordered() {
			break
		}
	}
	return g
}

func countItems(list *markdown.Block) (n int, last *markdown.Block) {
	for last = range list.Children() {
		n++
	}
	return n, last
}

// nestedItems counts the items one level down, if each item of list heads some.
func nestedItems(list *markdown.Block) int {
	total := 0
	for item := range list.Children() {
		before := total
		for child := range item.Children() {
			if child.Kind == markdown.KindList {
				n, _ := countItems(child)
				total += n
			}
		}
		if total == before {
			return 0
		}
	}
	return total
}

// labelledItems counts the bullets that start with a label, up to the first that
// does not: what comes after them is often a remark.
func labelledItems(doc *markdown.Document, list *markdown.Block) int {
	const longestLabel = 32
	n := 0
	for item := range list.Children() {
		if list.Ordered() || item.First == nil {
			break
		}
		text := doc.Text(item.First)
		isBold := strings.HasPrefix(text, "**")
		firstIsBold := strings.HasPrefix(doc.Text(list.First.First), "**")
		hasLabel := strings.ContainsAny(text[:min(len(text), longestLabel)], ":：")
		if !isBold && (firstIsBold || !hasLabel) {
			break
		}
		n++
	}
	return n
}

// numberedLines returns how far the lines of a code block count up from "1.".
func numberedLines(code string) int {
	n := 0
	for line := range strings.Lines(code) {
		line = strings.TrimLeft(line, " ")
		if number, length := readDigits(line); number == n+1 && strings.HasPrefix(line[length:], ". ") {
			n++
		}
	}
	return n
}

// tableGroup counts the rows of a table. The things counted may also be the
// different cells of its first column, or the columns that it compares.
func tableGroup(doc *markdown.Document, table *markdown.Block) group {
	g := group{kind: kindTable, first: table}
	heads, last := map[string]bool{}, 0
	for row := table.First.Next; row != nil; row = row.Next {
		cells := doc.Cells(row)
		if len(cells) == 0 || totals.has(withoutEmphasis(cells[0])) {
			continue
		}
		g.size++
		if cells[0] != "" {
			heads[cells[0]] = true
		}
		last, _ = readDigits(withoutEmphasis(cells[0]))
	}
	header := doc.Cells(table.First)
	g.otherSizes = []int{len(heads)}
	if last == g.size-1 {
		g.otherSizes = append(g.otherSizes, last) // The first row is number 0.
	}
	if corner := withoutEmphasis(header[0]); corner == "" || corners.has(corner) {
		g.otherSizes = append(g.otherSizes, len(header)-1)
	}
	return g
}
