package terms

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// Phrases finds any of a list of phrases, as [search.Words] does. In a phrase such as
// "for … use", the first part must open the text and the second follow somewhere.
type Phrases struct {
	whole  *search.Pattern
	gapped []gappedPhrase
}

type gappedPhrase struct {
	opening, rest *Phrases
}

// NewPhrases prepares a list for searching. A phrase needs two bytes or more.
func NewPhrases(list ...string) *Phrases {
	p := &Phrases{}
	var whole []string
	for _, text := range list {
		opening, rest, gapped := strings.Cut(text, " … ")
		if gapped {
			p.gapped = append(p.gapped, gappedPhrase{NewPhrases(opening), NewPhrases(rest)})
		} else if len(text) >= 2 {
			whole = append(whole, text)
		}
	}
	p.whole = search.Words(whole)
	return p
}

// Find returns the bounds of the earliest phrase in text, or -1. Of several that
// start there it takes the longest.
func (p *Phrases) Find(text string) (start, end int) {
	start, end = -1, -1
	matches, _ := p.whole.FindAll(text, 1) // A search for words cannot fail.
	if len(matches) > 0 {
		start, end = matches[0].Start, matches[0].End
	}
	for _, phrase := range p.gapped {
		from, to := phrase.opening.Find(text)
		isBetter := start != 0 || to > end
		if from == 0 && isBetter && phrase.rest.In(text[to:]) {
			start, end = from, to
		}
	}
	return start, end
}

// In reports whether text holds any of the phrases.
func (p *Phrases) In(text string) bool {
	start, _ := p.Find(text)
	return start >= 0
}
