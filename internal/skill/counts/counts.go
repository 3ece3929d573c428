// Package counts finds prose that announces how many things follow, such as
// "three steps:" or "四个维度", and counts what does follow.
//
// Most numbers announce nothing, so a claim has to pass three tests: the number
// is the size of a set (phrase.go), its sentence leads into the next block
// (lead.go), and that block holds things that can be counted (groups.go).
package counts

import (
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Claim is a phrase that announces how many things follow it.
type Claim struct {
	source.Span
	// Phrase is the number and what it counts, such as "four main steps".
	Phrase string `expr:"phrase"`
	// Number is how many it announces.
	Number int `expr:"number"`
	// Nouns are the words that name what is counted: an English noun in lower case,
	// as written and in the singular, or a Chinese measure word and noun.
	Nouns []string `expr:"nouns"`
	// Direct is whether the wording points at what follows, as "these three steps:"
	// does. Otherwise only their nearness ties the two together.
	Direct bool `expr:"direct"`
	// Kind is what follows: "list", "table", "headings" or "paragraphs".
	Kind string `expr:"kind"`
	// TargetLine is the line on which that starts.
	TargetLine int `expr:"targetLine"`
	// Distance is how many lines below the phrase that is.
	Distance int `expr:"distance"`
	// Count is how many items it has. Where there are several ways to count,
	// such as a table's rows or its columns, one that agrees with the number wins.
	Count int `expr:"count"`
}

// Find returns the claims of a document, right and wrong, in the order of the text.
func Find(doc *markdown.Document) []Claim {
	var claims []Claim
	for b := range doc.Blocks() {
		if b.Kind != markdown.KindParagraph && b.Kind != markdown.KindHeading || after(b) == nil {
			continue
		}
		if claim, ok := claimIn(doc, b); ok {
			claims = append(claims, claim)
		}
	}
	return claims
}

func claimIn(doc *markdown.Document, b *markdown.Block) (Claim, bool) {
	const nearEnd = 1000 // A phrase more bytes than this from the end of its block introduces nothing.
	// "One" and "一个" are mostly articles, so they count only before a colon.
	least := 2
	if leadsOn(doc, b) {
		least = 1
	}
	if !mayCount(doc.Text(b), least) {
		return Claim{}, false
	}
	text := plainText(doc.Words(b))
	skipped := max(len(text)-nearEnd, 0)
	text = text[skipped:]
	phrases := findPhrases(text, least)
	if len(phrases) == 0 {
		return Claim{}, false
	}
	m := bestMatch(text, phrases, b, groupsAfter(doc, b))
	if m.lead == unrelated {
		return Claim{}, false
	}
	offset, _ := doc.Content(b)
	offset += skipped
	span := doc.File().Span(offset+m.phrase.start, offset+m.phrase.end)
	line, _ := doc.File().Position(m.group.first.Start)
	return Claim{
		Span:       span,
		Phrase:     strings.Join(strings.Fields(withoutEmphasis(span.Source())), " "),
		Number:     m.phrase.number,
		Nouns:      m.phrase.nouns,
		Direct:     m.lead == direct,
		Kind:       m.group.kind,
		TargetLine: line,
		Distance:   line - span.Line,
		Count:      m.group.size,
	}, true
}

// A match ties a phrase to the group that it announces.
type match struct {
	phrase phrase
	group  group
	lead   lead
}

// bestMatch picks among the phrases of b, since what follows is announced only
// once. One that agrees with a group wins, and else the last of those that lead
// into the nearest group most plainly.
func bestMatch(text string, phrases []phrase, b *markdown.Block, groups []group) match {
	var best match
	if len(groups) == 0 {
		return best
	}
	for _, p := range phrases {
		m := match{phrase: p, group: groups[0], lead: leadOf(sentenceAround(text, p), b, groups[0])}
		// A one gives way to any other number.
		if m.lead == unrelated || p.number == 1 && best.lead != unrelated {
			continue
		}
		if i := slices.IndexFunc(groups, func(g group) bool { return g.fits(p.number) }); i >= 0 && p.number > 1 {
			m.group = groups[i]
			m.group.size = p.number
			return m
		}
		if m.lead == faint && m.group.size > p.number {
			continue
		}
		if m.lead >= best.lead || best.phrase.number == 1 {
			best = m
		}
	}
	return best
}
