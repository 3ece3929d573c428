package search

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// An anchor is a byte to look for, and the literals in which it is the rarest.
// To look for one byte is many times quicker than any filter.
type anchor struct {
	byte     byte
	literals []anchored
	// next holds the bytes that can follow it.
	next [256]bool
}

type anchored struct {
	literal
	number, offset int
}

type anchors []*anchor

// with returns the anchors with one more literal.
func (all anchors) with(l literal, number int) anchors {
	offset := 0
	for i := range len(l.text) {
		if l.shareAt(i) < l.shareAt(offset) {
			offset = i
		}
	}
	for _, b := range l.bytesAt(offset) {
		i := slices.IndexFunc(all, func(a *anchor) bool { return a.byte == b })
		if i < 0 {
			i = len(all)
			all = append(all, &anchor{byte: b})
		}
		a := all[i]
		a.literals = append(a.literals, anchored{l, number, offset})
		if offset == len(l.text)-1 {
			for next := range a.next {
				a.next[next] = true
			}
			continue
		}
		for _, next := range l.bytesAt(offset + 1) {
			a.next[next] = true
		}
	}
	return all
}

// cost estimates the nanoseconds that a scan takes for each byte of text.
func (all anchors) cost() (total float64) {
	const perByte, perStop, perLiteral = 0.03, 10, 1
	for _, a := range all {
		total += perByte + share(a.byte)*(perStop+perLiteral*float64(len(a.literals)))
	}
	return total
}

func (all anchors) scan(text string, hit func(number, at int)) {
	for _, a := range all {
		for at := 0; ; at++ {
			i := strings.IndexByte(text[at:], a.byte)
			if i < 0 {
				break
			}
			at += i
			if at+1 < len(text) && !a.next[text[at+1]] {
				continue
			}
			for j := range a.literals {
				if l := &a.literals[j]; at >= l.offset && l.starts(text[at-l.offset:]) {
					hit(l.number, at-l.offset)
				}
			}
		}
	}
}

// bytesAt returns the bytes that match the literal at an offset.
func (l literal) bytesAt(i int) []byte {
	if b := l.text[i]; l.fold && isLetter(b) {
		return []byte{b, b ^ 0x20}
	}
	return []byte{l.text[i]}
}

func (l literal) shareAt(i int) float64 {
	if l.fold {
		return share(lower(l.text[i]))
	}
	return share(l.text[i])
}

// share is roughly how much of a text in English, Chinese or code is the byte b.
func share(b byte) float64 {
	switch {
	case b == ' ':
		return 0.15
	case strings.IndexByte("etaoinsr", b) >= 0:
		return 0.05
	case 'a' <= b && b <= 'z', b == '\n', b == '-', 0xE4 <= b && b <= 0xE9: // The last start most Chinese characters.
		return 0.02
	case strings.IndexByte(".,:`/*\"|_#()=", b) >= 0, b >= utf8.RuneSelf && !utf8.RuneStart(b):
		return 0.008
	case isLetter(b), '0' <= b && b <= '9', strings.IndexByte("<>[]{}'", b) >= 0, b == 0xE2, b == 0xE3, b == 0xEF:
		return 0.003
	}
	return 0.001
}
