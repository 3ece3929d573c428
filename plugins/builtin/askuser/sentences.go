package askuser

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sentence is a sentence of the agent's own prose.
type sentence struct {
	text string
	// listed reports that it is part of a list item.
	listed bool
}

// sentencesOf splits Markdown into sentences. Code, quotations, tables and headings show
// something rather than say it, so they are left out.
func sentencesOf(markdown string) []sentence {
	var sentences []sentence
	fence, listed := "", false
	for raw := range strings.Lines(markdown) {
		line := strings.TrimSpace(raw)
		switch {
		case line == "":
		case fence != "":
			if strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`"), strings.HasPrefix(line, "~~~"):
			fence = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		case !strings.ContainsAny(line[:1], ">|#"):
			line, marked := cutListMarker(strings.ReplaceAll(line, "**", ""))
			listed = marked || listed && (raw[0] == ' ' || raw[0] == '\t')
			for _, text := range split(line) {
				sentences = append(sentences, sentence{text: text, listed: listed})
			}
		}
	}
	return sentences
}

// cutListMarker removes a leading "- ", "1. ", "2、" or "a) ".
func cutListMarker(line string) (string, bool) {
	label := strings.TrimLeft(line, "0123456789")
	if label == line && line != "" && line[0] < utf8.RuneSelf && unicode.IsLetter(rune(line[0])) {
		label = line[1:]
	}
	markers := []string{"- ", "* ", "+ ", "• "}
	if label != line {
		markers = []string{". ", ") ", "、", "）"}
	}
	for _, marker := range markers {
		if item, ok := strings.CutPrefix(label, marker); ok {
			return item, true
		}
	}
	return line, false
}

// split cuts a line after each mark that ends a sentence outside quotes and inline code.
func split(line string) []string {
	const openers, closers = "`\"“「『《", "`\"”」』》"
	var parts []string
	start, quotedUntil := 0, 0
	for i, r := range line {
		end := i + utf8.RuneLen(r)
		if r == utf8.RuneError || i < quotedUntil {
			continue
		}
		if at := strings.IndexRune(openers, r); at >= 0 {
			closer := closers[at : at+utf8.RuneLen(r)]
			if length := strings.Index(line[end:], closer); length >= 0 {
				quotedUntil = end + length + len(closer)
			}
		}
		abbreviated := strings.HasSuffix(line[:end], "e.g.") || strings.HasSuffix(line[:end], "i.e.")
		if strings.ContainsRune("。！？", r) || strings.ContainsRune(".!?", r) && strings.HasPrefix(line[end:], " ") && !abbreviated {
			parts, start = append(parts, strings.TrimSpace(line[start:end])), end
		}
	}
	if rest := strings.TrimSpace(line[start:]); normalize(rest) != " " {
		parts = append(parts, rest)
	}
	return parts
}

// endsAsQuestion reports a final question mark, or one of the particles that do its work in Chinese.
func endsAsQuestion(text string) bool {
	text = strings.TrimRight(text, "*_)）!！。 ")
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune("?？吗嗎", last)
}
