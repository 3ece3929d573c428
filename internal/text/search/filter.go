package search

import "slices"

const (
	gramSize   = 3 // how many bytes of a literal are hashed
	filterBits = 14
	// caseBits makes four ASCII letters lower case. It merges some other bytes
	// too, which only lets a few more offsets through the filter.
	caseBits = 0x20202020
)

// A filter finds literals of at least gramSize bytes in one pass. It holds each at
// two neighbouring offsets, so it has to look only at every other offset of a text.
type filter struct {
	// bits maps the hash of three bytes to one bit for the fourth.
	bits [1 << filterBits]uint8
	// buckets holds the literals, by the high bits of the same hash.
	buckets [][]entry
	// fold is caseBits if most literals ignore case. Otherwise it is 0, and those
	// that do are entered in each spelling, so that the others stay selective.
	fold     uint32
	literals []literal
}

// An entry has up to four bytes of a literal, to reject it without a look at the rest.
type entry struct {
	head, mask uint32
	number     int32
	start      int32 // where the literal starts, counted from head: -1, 0 or 1
}

// newFilter returns a filter for those of the literals that are long enough.
func newFilter(literals []literal) *filter {
	f := &filter{literals: literals, buckets: make([][]entry, min(512+4*len(literals), 1<<filterBits))}
	folded := 0
	for _, l := range literals {
		if l.hasCase() {
			folded++
		}
	}
	if folded > len(literals)/2 {
		f.fold = caseBits
	}
	for number, l := range literals {
		if len(l.text) < gramSize {
			continue
		}
		for _, text := range (literal{l.text[:min(gramSize+2, len(l.text))], l.fold && f.fold == 0}).spellings() {
			f.enter(text, number, 0)
			if len(text) > gramSize {
				f.enter(text[1:], number, -1)
				continue
			}
			for before := range uint32(256) { // Too little is left without the first byte, so any may precede it.
				if before == before|f.fold&0xFF {
					f.enter(string([]byte{byte(before)})+text, number, 1)
				}
			}
		}
	}
	return f
}

func (f *filter) enter(text string, number int, start int32) {
	e := entry{head: head(text) | f.fold, mask: 0xFFFFFFFF, number: int32(number), start: start}
	fourth := uint8(1) << (e.head >> 24 & 7)
	if len(text) == gramSize {
		e.mask, fourth = 0x00FFFFFF, 0xFF
	}
	f.bits[hash(e.head)] |= fourth
	if bucket := f.bucket(e.head); !slices.Contains(*bucket, e) {
		*bucket = append(*bucket, e)
	}
}

func (f *filter) scan(text string, hit func(number, at int)) {
	for at := f.skip(text, 0); at+gramSize <= len(text); at = f.skip(text, at+2) {
		f.confirm(text, at, hit)
	}
}

// confirm calls hit for each literal that starts at an offset, or next to it.
func (f *filter) confirm(text string, at int, hit func(number, at int)) {
	word := head(text[at:]) | f.fold
	for _, e := range *f.bucket(word) {
		start := at + int(e.start)
		if (word^e.head)&e.mask == 0 && start >= 0 && f.literals[e.number].starts(text[start:]) {
			hit(int(e.number), start)
		}
	}
}

// skip returns the first offset from at, in steps of two, that passes the filter or
// is too near the end to tell. It is the loop in which a search spends its time.
func (f *filter) skip(text string, at int) int {
	fold := f.fold
	for ; at+10 <= len(text); at += 8 {
		switch b := text[at : at+10]; {
		case f.passes(word(b[0:]) | fold):
			return at
		case f.passes(word(b[2:]) | fold):
			return at + 2
		case f.passes(word(b[4:]) | fold):
			return at + 4
		case f.passes(word(b[6:]) | fold):
			return at + 6
		}
	}
	return at
}

func (f *filter) passes(word uint32) bool {
	return uint32(f.bits[hash(word)])&(1<<(word>>24&7)) != 0
}

func (f *filter) bucket(word uint32) *[]entry {
	return &f.buckets[int(hash(word))*len(f.buckets)>>filterBits]
}

func word(text string) uint32 {
	return uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
}

// head returns the first four bytes of text, with zeros for those that it lacks.
func head(text string) uint32 {
	if len(text) <= gramSize {
		text += "\x00\x00\x00\x00"
	}
	return word(text)
}

// hash ignores the fourth byte of word, which the multiplier shifts out.
func hash(word uint32) uint32 { return word * (0x9E3779 << 8) >> (32 - filterBits) }
