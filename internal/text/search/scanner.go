package search

import (
	"strings"
	"unicode/utf8"
)

// A literal is a string to scan for.
type literal struct {
	text string
	// fold is set if the case of ASCII letters does not count.
	fold bool
}

// A scanner finds every occurrence of many literals.
type scanner struct {
	// filter holds the long literals, unless anchors are quicker for them too.
	filter  *filter
	anchors anchors
}

func newScanner(literals []literal) *scanner {
	const filterCost, mostAnchored = 0.6, 100 // as in [anchors.cost]; literals
	var short, all anchors
	for number, l := range literals {
		if len(l.text) < gramSize {
			short = short.with(l, number)
		}
		if len(literals) <= mostAnchored {
			all = all.with(l, number)
		}
	}
	if len(literals) <= mostAnchored && all.cost() < short.cost()+filterCost {
		return &scanner{anchors: all}
	}
	return &scanner{filter: newFilter(literals), anchors: short}
}

// scan calls hit with the number and offset of each occurrence, overlapping
// ones too, in no fixed order.
func (s *scanner) scan(text string, hit func(number, at int)) {
	s.anchors.scan(text, hit)
	if s.filter != nil {
		s.filter.scan(text, hit)
	}
}

func (l literal) starts(text string) bool {
	if !l.fold || len(text) < len(l.text) {
		return strings.HasPrefix(text, l.text)
	}
	for i := range len(l.text) {
		if lower(text[i]) != lower(l.text[i]) {
			return false
		}
	}
	return true
}

func (l literal) hasCase() bool {
	return l.fold && strings.ContainsFunc(l.text, func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) })
}

// spellings returns the literal in each mix of cases.
func (l literal) spellings() []string {
	all := []string{l.text}
	for i := range len(l.text) {
		if l.fold && isLetter(l.text[i]) {
			for _, text := range all {
				all = append(all, text[:i]+string(text[i]^0x20)+text[i+1:])
			}
		}
	}
	return all
}

func isLetter(b byte) bool { return lower(b) >= 'a' && lower(b) <= 'z' }

func lower(b byte) byte {
	if b >= 'A' && b <= 'Z' {
		return b | 0x20
	}
	return b
}
