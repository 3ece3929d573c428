package askuser

import (
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// phrases are the word lists of a pack. The askuser pack says what each is for.
type phrases struct {
	Requests, Courtesies, Offers, Blockers, Results, Choices, Addresses list
}

// A list holds phrases that match as whole words, whatever their case and punctuation.
type list []string

// searches holds the search for each list, since every call brings the same lists.
var searches sync.Map

// in reports whether text holds a phrase of the list.
func (l list) in(text string) bool {
	matches, _ := l.search().FindAll(normalize(text), 1) // A search for words cannot fail.
	return len(matches) > 0
}

func (l list) search() *search.Pattern {
	key := strings.Join(l, "\x00")
	if known, ok := searches.Load(key); ok {
		return known.(*search.Pattern)
	}
	words := make([]string, len(l))
	for i, phrase := range l {
		words[i] = strings.TrimSpace(normalize(phrase))
	}
	pattern := search.Words(words)
	searches.Store(key, pattern)
	return pattern
}

// normalize returns the words of text in lower case, with one space around each. A Chinese
// character counts as a word.
func normalize(text string) string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case unicode.Is(unicode.Han, r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r), unicode.IsDigit(r):
			spaced.WriteRune(r)
		case r != '\'' && r != '’':
			spaced.WriteByte(' ')
		}
	}
	return " " + strings.Join(append(strings.Fields(spaced.String()), ""), " ")
}

// terms returns what a question is about: its Chinese characters and its longer words, less
// those that any question may hold.
func terms(text string, common list) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(normalize(text)) {
		if (len(word) > 3 || word[0] > unicode.MaxASCII) && !common.in(word) {
			set[strings.TrimSuffix(word, "s")] = true
		}
	}
	return set
}

// overlap returns the share of the smaller set that is also in the other.
func overlap(a, b map[string]bool) float64 {
	shared := 0
	for term := range a {
		if b[term] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, min(len(a), len(b))))
}
