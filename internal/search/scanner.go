package search

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A literal is a string to scan for.
type literal struct {
	text string
	// fold is set if the case of ASCII letters does not count.
	fold bool
}

// fewLiterals is how many passes of strings.Index beat one of the filter.
const fewLiterals = 4

// A scanner finds every occurrence of many literals.
type scanner struct {
	// direct holds the literals that get a pass of strings.Index each.
	direct []spelling
	// filter holds the rest, or is nil.
	filter *filter
	// firsts holds the first bytes of the filtered literals, if to look for each
	// of those is quicker than to run the filter.
	firsts []string
}

type spelling struct {
	text   string
	number int
}

func newScanner(literals []literal) *scanner {
	s := &scanner{}
	few := len(literals) <= fewLiterals
	for _, l := range literals {
		few = few && (len(l.text) < gramSize || !l.hasCase())
	}
	for number, l := range literals {
		if few || len(l.text) < gramSize {
			for _, text := range l.spellings() {
				s.direct = append(s.direct, spelling{text, number})
			}
		} else if !slices.Contains(s.firsts, l.text[:1]) {
			s.firsts = append(s.firsts, l.text[:1])
		}
	}
	if s.firsts != nil {
		s.filter = newFilter(literals)
	}
	if len(s.firsts) > fewLiterals || slices.ContainsFunc(s.firsts, func(first string) bool { return first == " " || isLetter(first[0]) }) {
		s.firsts = nil
	}
	return s
}

// scan calls hit with the number and offset of each occurrence, overlapping
// ones too, in no fixed order.
func (s *scanner) scan(text string, hit func(number, at int)) {
	for _, d := range s.direct {
		for at := index(text, d.text, 0); at < len(text); at = index(text, d.text, at+1) {
			hit(d.number, at)
		}
	}
	for _, first := range s.firsts {
		for at := index(text, first, 0); at+gramSize <= len(text); at = index(text, first, at+1) {
			s.filter.confirm(text, at, 0, hit)
		}
	}
	if s.filter != nil && s.firsts == nil {
		s.filter.scan(text, hit)
	}
}

// index returns the first offset from at where text has part, or else the end of text.
func index(text, part string, at int) int {
	if i := strings.Index(text[at:], part); i >= 0 {
		return at + i
	}
	return len(text)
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
