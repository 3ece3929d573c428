package counts

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/markdown"
)

// headingGroup counts the headings that follow b.
func headingGroup(doc *markdown.Document, b *markdown.Block, headings []*markdown.Block) group {
	if len(headings) < 2 {
		return group{}
	}
	titles := make([]string, len(headings))
	for i, h := range headings {
		titles[i] = doc.Text(h)
	}
	g := group{kind: kindHeadings, first: headings[0], size: len(titles)}
	if first, size, others := numberedSeries(titles); size > 1 {
		g.first, g.size, g.otherSizes = headings[first], size, others
		return g
	}
	// Sections without numbers are the parts of something only if the text says so.
	if b.Kind == markdown.KindHeading && b.Number > 1 {
		return g
	}
	if after(b) == headings[0] && leadsOn(doc, b) {
		g.loose = true
		return g
	}
	return group{}
}

// paragraphGroup counts the lines of blocks that start with a label like that of the first.
func paragraphGroup(doc *markdown.Document, blocks []*markdown.Block) group {
	style := labelStyle(doc.Text(blocks[0]))
	if style == "" {
		return group{}
	}
	var labels []string
	for _, b := range blocks {
		if b.Kind != markdown.KindParagraph {
			continue
		}
		for line := range strings.Lines(doc.Text(b)) {
			line = strings.TrimLeft(line, " >")
			if labelStyle(line) == style {
				labels = append(labels, line)
			}
		}
	}
	g := group{kind: kindParagraphs, first: blocks[0], size: len(labels), loose: true}
	if first, size, others := numberedSeries(labels); size > 1 && first == 0 {
		g.size, g.otherSizes, g.loose = size, others, false
	}
	if g.size < 2 {
		return group{}
	}
	return g
}

// labelStyle returns what the labels of a series of paragraphs have in common:
// how they are numbered, or else their emphasis and the punctuation at its end.
// It is "" for a line without a label.
func labelStyle(line string) string {
	if key, _ := seriesKey(line); key != "" {
		return key
	}
	text := strings.TrimLeft(line, "*_")
	marks := line[:len(line)-len(text)]
	label, rest, closed := strings.Cut(text, marks)
	switch {
	case marks == "" || !closed:
		return ""
	case endsWithColon(label):
		return marks + ":"
	case strings.ContainsRune(".。", lastRune(label)):
		return marks + "."
	case strings.TrimSpace(rest) == "":
		return marks + "\n"
	}
	return marks
}

// numberedSeries finds the first title that starts a series, and counts its members.
// Other ways to count leave out additions such as "Step 0" and "Step 2.5", or
// go by the last number, for "Steps 1-2".
func numberedSeries(titles []string) (first, size int, others []int) {
	series, last, whole := "", 0, 0
	for i, title := range titles {
		key, number := seriesKey(title)
		if series == "" && key != "" && number <= 1 {
			series, first = key, i
		}
		if series == "" || key != series {
			continue
		}
		if number < last {
			break
		}
		size++
		if number > last {
			whole++
		}
		last = number
	}
	return first, size, []int{whole, last}
}

// seriesKey returns the number of a title and what it shares with the others of
// its series: "Step #" for "Step 2: Build". The key is "" if it has no number.
func seriesKey(title string) (key string, number int) {
	const reach = 24 // A number further in is part of the title.
	title = strings.TrimLeft(title[:min(len(title), reach)], "*_ ")
	endsLabel := func(rest string) bool {
		rest = strings.TrimLeft(rest, " ")
		return rest == "" || strings.ContainsRune(".:)、：）—–-·*(（", firstRune(rest))
	}
	for at := range title {
		before := title[:at]
		number, length := readDigits(title[at:])
		if length == 0 {
			number, length = readChinese(title[at:])
		}
		c, rest := title[at], title[at+1:]
		startsWord := at == 0 || !isAlphanumeric(title[at-1])
		if 'A' <= c && c <= 'H' && startsWord && !strings.HasPrefix(rest, "-") && endsLabel(rest) {
			return before + "#", int(c-'A') + 1
		}
		if length == 0 {
			continue
		}
		if endsLabel(title[at+length:]) && strings.Count(before, " ") <= 2 || labels.ends(before) || ordinalMarks.ends(before) {
			// An emoji or another ornament may differ from title to title.
			return strings.TrimLeftFunc(before, func(r rune) bool { return !isWordCharacter(r) }) + "#", number
		}
		break
	}
	return "", 0
}
