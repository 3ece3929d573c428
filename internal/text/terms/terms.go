// Package terms reduces a description or a prompt to the words that tell what it
// is about, so that two texts can be compared without a model.
package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pack is the built-in pack that holds the [Lists]. It is always loaded.
const Pack = "trigger"

// Lists are the words and phrases that a pack supplies. See rulepacks/trigger.toml.
type Lists struct {
	// Stop holds the words that are no terms.
	Stop []string `json:"stop_words"`
	// Exclusions holds the phrases that start what a skill is not for.
	Exclusions []string `json:"exclusions"`
	// Redirects holds the phrases by which a clause points to another skill.
	Redirects []string `json:"redirects"`
	// Concessions holds the phrases that undo an exclusion later in their sentence.
	Concessions []string `json:"concessions"`
	// Negations holds the phrases that deny the rest of their clause.
	Negations []string `json:"negations"`
}

// A Reader finds the terms of texts. It is safe for concurrent use.
type Reader struct {
	stop map[string]bool

	exclusions, redirects, concessions, negations *Phrases
}

// NewReader returns a reader that uses the lists.
func NewReader(lists Lists) *Reader {
	stop := make(map[string]bool, len(lists.Stop))
	for _, word := range lists.Stop {
		stop[strings.ToLower(word)] = true
	}
	return &Reader{
		stop:       stop,
		exclusions: NewPhrases(lists.Exclusions...), redirects: NewPhrases(lists.Redirects...),
		concessions: NewPhrases(lists.Concessions...), negations: NewPhrases(lists.Negations...),
	}
}

// A Term is a word or, in a script written without spaces, two characters in a row.
type Term struct {
	// Stem is the same for the forms of one word.
	Stem string
	// Text is the term as written, and Offset is where it starts.
	Text   string
	Offset int
}

// Overlaps reports whether two terms of one text have a character in common.
func (t Term) Overlaps(other Term) bool {
	return t.Offset < other.Offset+len(other.Text) && other.Offset < t.Offset+len(t.Text)
}

// Unspaced reports whether text begins in a script that is read in pairs of
// characters. Korean has spaces, but joins its particles to the word.
func Unspaced(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return classOf(first) == unspaced
}

// Terms returns the terms of text in order, without stop words and numbers.
func (r *Reader) Terms(text string) iter.Seq[Term] {
	return func(yield func(Term) bool) {
		for offset, word := range r.Words(text) {
			if stem := r.Reduce(word); stem != "" && !yield(Term{stem, word, offset}) {
				return
			}
		}
	}
}

// Words returns what may be terms, with their offsets. A caller with much text
// can remember what [Reader.Reduce] makes of each.
func (r *Reader) Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			if text[start] == ' ' {
				start++
				continue
			}
			end, class := run(text, start)
			if class == spaced && !yield(start, text[start:end]) || class == unspaced && !r.pairs(text[:end], start, yield) {
				return
			}
			start = end
		}
	}
}

// Reduce returns the stem of a word, or "" if the word is no term.
func (r *Reader) Reduce(word string) string {
	if Unspaced(word) {
		return word
	}
	lower := strings.ToLower(word)
	if len(lower) < 2 || r.stop[lower] || !strings.ContainsFunc(lower, unicode.IsLetter) {
		return ""
	}
	return Stem(lower)
}

// pairs yields each two neighbouring characters of text from an offset on.
// A stop word of one or two characters parts its neighbours.
func (r *Reader) pairs(text string, at int, yield func(int, string) bool) bool {
	for previous := -1; at < len(text); {
		_, size := utf8.DecodeRuneInString(text[at:])
		_, nextSize := utf8.DecodeRuneInString(text[at+size:])
		switch {
		case r.stop[text[at:at+size+nextSize]]:
			previous, size = -1, size+nextSize
		case r.stop[text[at:at+size]]:
			previous = -1
		case previous >= 0 && !yield(previous, text[previous:at+size]):
			return false
		default:
			previous = at
		}
		at += size
	}
	return true
}

// Shared returns the words of a that b has too, once each.
func (r *Reader) Shared(a, b string) []string {
	unseen := map[string]bool{}
	for term := range r.Terms(b) {
		unseen[term.Stem] = true
	}
	var shared []Term
	for term := range r.Terms(a) {
		if unseen[term.Stem] {
			shared, unseen[term.Stem] = append(shared, term), false
		}
	}
	return Spell(shared)
}

// Spell returns terms of one text as a reader would name them: overlapping pairs
// of characters are joined into the phrase that they come from.
func Spell(terms []Term) []string {
	var phrases []string
	end := -1
	for _, term := range terms {
		if term.Offset < end {
			phrases[len(phrases)-1] += term.Text[end-term.Offset:]
		} else {
			phrases = append(phrases, term.Text)
		}
		end = term.Offset + len(term.Text)
	}
	return phrases
}

type class int

const (
	other class = iota
	spaced
	unspaced
)

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		if isAlphanumeric(byte(r)) {
			return spaced
		}
	case '一' <= r && r <= '鿿', r == 'ー':
		return unspaced
	case unicode.IsPunct(r):
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai):
		return unspaced
	case unicode.In(r, unicode.Letter, unicode.Mark):
		return spaced
	}
	return other
}

// run returns the end and the class of the characters of one class from start on.
func run(text string, start int) (end int, kind class) {
	first, size := utf8.DecodeRuneInString(text[start:])
	kind = classOf(first)
	for end = start + size; end < len(text); end += size {
		if text[end] < utf8.RuneSelf {
			size = 1
			if kind == unspaced || isAlphanumeric(text[end]) != (kind == spaced) {
				break
			}
			continue
		}
		var next rune
		next, size = utf8.DecodeRuneInString(text[end:])
		if classOf(next) != kind {
			break
		}
	}
	return end, kind
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
