package search

import (
	"math/bits"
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

const (
	gramSize   = 3 // how many bytes of a literal are hashed
	filterBits = 14
	// fewLiterals is how many passes of strings.Index beat one of the filter.
	fewLiterals = 4
)

// A scanner finds every occurrence of many literals.
type scanner struct {
	literals []literal
	// direct holds the literals that get a pass of strings.Index each.
	direct []spelling
	// filter maps the hash of a literal's first three bytes to one bit for its
	// fourth. It is nil if all literals are direct.
	filter *[1 << filterBits]uint8
	// buckets holds the filtered literals, by the low bits of the same hash.
	buckets [][]entry
	// firsts holds the first bytes of the filtered literals, if to look for each
	// of those is quicker than to run the filter.
	firsts []string
}

type spelling struct {
	text   string
	number int
}

// An entry has a literal's first four bytes, to reject it without a look at the rest.
type entry struct {
	head, mask uint32
	number     int32
}

func newScanner(literals []literal) *scanner {
	s := &scanner{literals: literals}
	few := len(literals) <= fewLiterals
	for _, l := range literals {
		few = few && (len(l.text) < gramSize || !l.hasCase())
	}
	for number, l := range literals {
		if few || len(l.text) < gramSize {
			for _, text := range l.spellings() {
				s.direct = append(s.direct, spelling{text, number})
			}
			continue
		}
		if s.filter == nil {
			s.filter = new([1 << filterBits]uint8)
			s.buckets = make([][]entry, min(2<<bits.Len(uint(len(literals))), 1<<filterBits))
		}
		e := entry{head: head(l.text), mask: 0xFFFFFFFF, number: int32(number)}
		fourth := fourthBit(e.head)
		if len(l.text) == gramSize {
			e.mask, fourth = 0x00FFFFFF, 0xFF
		}
		s.filter[hash(e.head)] |= fourth
		bucket := s.bucket(e.head)
		*bucket = append(*bucket, e)
		if !slices.Contains(s.firsts, l.text[:1]) {
			s.firsts = append(s.firsts, l.text[:1])
		}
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
			s.confirm(text, at, hit)
		}
	}
	if s.filter != nil && s.firsts == nil {
		for at := skip(s.filter, text, 0); at+gramSize <= len(text); at = skip(s.filter, text, at+1) {
			s.confirm(text, at, hit)
		}
	}
}

// index returns the first offset from at where text has part, or else the end of text.
func index(text, part string, at int) int {
	if i := strings.Index(text[at:], part); i >= 0 {
		return at + i
	}
	return len(text)
}

// confirm calls hit for each filtered literal that starts at an offset.
func (s *scanner) confirm(text string, at int, hit func(number, at int)) {
	word := head(text[at:])
	for _, e := range *s.bucket(word) {
		if (word^e.head)&e.mask == 0 && s.literals[e.number].starts(text[at:]) {
			hit(int(e.number), at)
		}
	}
}

// skip returns the first offset from at that passes the filter, or that is too
// near the end to tell. It is the loop in which a search spends its time.
func skip(filter *[1 << filterBits]uint8, text string, at int) int {
	_ = filter[0] // One nil check here spares one for each byte.
	for ; at+8 <= len(text); at += 4 {
		b := text[at : at+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		w |= caseBits<<32 | caseBits
		switch {
		case passes(filter, uint32(w)):
			return at
		case passes(filter, uint32(w>>8)):
			return at + 1
		case passes(filter, uint32(w>>16)):
			return at + 2
		case passes(filter, uint32(w>>24)):
			return at + 3
		}
	}
	return at
}

func passes(filter *[1 << filterBits]uint8, word uint32) bool {
	return uint32(filter[hash(word)])&(1<<(word>>24&7)) != 0
}

func (s *scanner) bucket(word uint32) *[]entry {
	return &s.buckets[int(hash(word))&(len(s.buckets)-1)]
}

// caseBits makes four ASCII letters lower case. It merges some other bytes
// too, which only lets a few more offsets through the filter.
const caseBits = 0x20202020

// head returns the first four bytes of text, which has at least three.
func head(text string) uint32 {
	word := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16
	if len(text) > gramSize {
		word |= uint32(text[3]) << 24
	}
	return word | caseBits
}

// hash ignores the fourth byte of word, which the multiplier shifts out.
func hash(word uint32) uint32 { return word * (0x9E3779 << 8) >> (32 - filterBits) }

func fourthBit(word uint32) uint8 { return 1 << (word >> 24 & 7) }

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
