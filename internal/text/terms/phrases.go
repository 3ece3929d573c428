package terms

import (
	"strings"
	"unicode/utf8"
)

// Phrases finds any of a list of phrases, as whole words and in either case of
// ASCII letters. In a phrase such as "for … use", the first part must open the
// text and the second follow somewhere.
type Phrases struct {
	byOpening [256][]phrase
}

type phrase struct {
	opening string
	rest    *Phrases
}

// NewPhrases prepares a list for searching. A phrase needs two bytes or more.
func NewPhrases(list ...string) *Phrases {
	p := &Phrases{}
	for _, text := range list {
		opening, rest, gapped := strings.Cut(text, " … ")
		if len(opening) < 2 {
			continue
		}
		entry := phrase{opening: opening}
		if gapped {
			entry.rest = NewPhrases(rest)
		}
		key := bucket(opening[0], opening[1])
		p.byOpening[key] = append(p.byOpening[key], entry)
	}
	return p
}

// bucket hashes two bytes, ignoring the bit in which the cases of a letter differ.
func bucket(first, second byte) byte { return (first|0x20)*37 + (second | 0x20) }

// Find returns the bounds of the earliest phrase in text, or -1. Of several that
// start there it takes the longest.
func (p *Phrases) Find(text string) (start, end int) {
	end = -1
	for start = range len(text) - 1 {
		candidates := p.byOpening[bucket(text[start], text[start+1])]
		if len(candidates) == 0 || insideWord(text, start) {
			continue
		}
		for _, candidate := range candidates {
			stop := start + len(candidate.opening)
			if stop > end && stop <= len(text) && strings.EqualFold(text[start:stop], candidate.opening) && !insideWord(text, stop) &&
				(candidate.rest == nil || start == 0 && candidate.rest.In(text[stop:])) {
				end = stop
			}
		}
		if end >= 0 {
			return start, end
		}
	}
	return -1, -1
}

// In reports whether text holds any of the phrases.
func (p *Phrases) In(text string) bool {
	start, _ := p.Find(text)
	return start >= 0
}

// insideWord reports whether an offset lies between two ASCII letters or digits.
func insideWord(text string, at int) bool {
	return at > 0 && at < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at])
}

func isAlphanumeric(c byte) bool {
	return c < utf8.RuneSelf && (c|0x20-'a' < 26 || c-'0' < 10)
}
