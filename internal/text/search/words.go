package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words returns a search for any of the words or phrases, in any letter case.
// One that starts or ends with a letter or digit matches only as a whole word
// on that side, unless its script, like Chinese, is written without spaces.
// Matches do not overlap: the earliest wins, and then the longest.
func Words(words []string) *Pattern {
	list := &wordList{words: slices.Clone(words)}
	var literals []literal
	for i, word := range words {
		if word == "" {
			continue
		}
		for _, p := range wordPrefixes(word) {
			literals = append(literals, p.literal)
			list.owners = append(list.owners, i)
		}
	}
	list.scanner = newScanner(literals)
	return &Pattern{find: list.findAll}
}

type wordList struct {
	words   []string
	scanner *scanner
	owners  []int // the word of each of the scanner's literals
}

// wordPrefixes returns the ways in which a word can start.
func wordPrefixes(word string) []prefix {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }) {
		return []prefix{{literal: literal{word, true}}}
	}
	runes := []rune(word)
	if !isSpellable(runes[0], runes[0]) {
		return []prefix{{literal: literal{word, true}}}
	}
	return appendRunes([]prefix{{open: true}}, runes[:min(len(runes), gramSize)], true)
}

func (l *wordList) findAll(text string, _ int) ([]Match, error) {
	type hit struct{ start, end, word int }
	var hits []hit
	l.scanner.scan(text, func(number, at int) {
		word := l.owners[number]
		if splitsWord(text, at) {
			return
		}
		if end := at + foldedLength(text[at:], l.words[word]); end > at && !splitsWord(text, end) {
			hits = append(hits, hit{at, end, word})
		}
	})
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end), cmp.Compare(a.word, b.word))
	})

	var matches []Match
	end := 0
	for _, h := range hits {
		if h.start >= end {
			end = h.end
			matches = append(matches, Match{Start: h.start, End: h.end, Index: h.word, Groups: []string{text[h.start:h.end]}})
		}
	}
	return matches, nil
}

// foldedLength returns the length of word as text starts with it, or 0 if it
// does not. The two cases of a letter can differ in length.
func foldedLength(text, word string) int {
	length := 0
	for range word {
		_, size := utf8.DecodeRuneInString(text[length:])
		length += size
	}
	if strings.EqualFold(text[:length], word) {
		return length
	}
	return 0
}

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isWordRune(before) && isWordRune(after)
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}
