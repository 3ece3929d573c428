package trigger

import (
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// A phraser cuts a description into pieces that could each be a request.
type phraser struct {
	reader *terms.Reader
	// leadIns are the words before the request itself, such as "use when the user asks to".
	leadIns *terms.Phrases
}

const (
	// fullPhrase is the number of words that make a request of a fragment.
	fullPhrase = 3
	separators = ",:()\"“”「」—，、：（）"
	decoration = " *`'‘’-【】[]"
)

// phrases returns the different phrases of text, which has a clause on each
// line. Short fragments of one clause are joined; what stays short is used only
// if there is nothing else.
func (p phraser) phrases(text string) []string {
	var full, short []string
	for clause := range strings.Lines(text) {
		phrase := ""
		for fragment := range terms.Split(clause, separators) {
			fragment = p.request(fragment)
			if p.size(fragment) == 0 {
				continue
			}
			phrase = join(phrase, fragment)
			if p.size(phrase) >= fullPhrase {
				full = appendNew(full, phrase)
				phrase = ""
			}
		}
		if phrase != "" {
			short = appendNew(short, phrase)
		}
	}
	if len(full) == 0 {
		return short
	}
	return full
}

// request returns a fragment without the lead-ins at its start.
func (p phraser) request(fragment string) string {
	for {
		fragment = strings.Trim(fragment, decoration)
		start, end := p.leadIns.Find(fragment)
		if start != 0 {
			return fragment
		}
		fragment = fragment[end:]
	}
}

// size estimates the words in text. It takes two pairs of Chinese characters for one.
func (p phraser) size(text string) (words float64) {
	for term := range p.reader.Terms(text) {
		if terms.Unspaced(term.Text) {
			words += 0.5
		} else {
			words++
		}
	}
	return words
}

// keywords returns the different terms of text, taking pairs of characters side by side.
func (p phraser) keywords(text string) []string {
	var words []string
	end := 0
	for term := range p.reader.Terms(text) {
		if term.Offset >= end {
			words = appendNew(words, term.Text)
			end = term.Offset + len(term.Text)
		}
	}
	return words
}

func join(phrase, fragment string) string {
	switch {
	case phrase == "":
		return fragment
	case terms.Unspaced(fragment):
		return phrase + "、" + fragment
	}
	return phrase + ", " + fragment
}

func appendNew(list []string, item string) []string {
	const enough = 200 // This keeps the search short, however long the description.
	if len(list) >= enough || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
