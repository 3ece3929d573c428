package estimate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// A word is a term of a text, with what the model knows of it.
type word struct {
	terms.Term
	// english is the stem of its translation, or "".
	english string
}

// words returns the terms of text in order.
func (m *Model) words(text string) []word {
	var words []word
	for term := range m.Terms(text) {
		words = append(words, word{Term: term, english: m.translate(text[term.Offset:])})
	}
	return words
}

// translate returns the English for the longest Chinese word that opens text, or "".
func (m *Model) translate(text string) (english string) {
	const longest = 4
	if !terms.Unspaced(text) {
		return ""
	}
	for end, count := 0, 0; end < len(text) && count < longest; count++ {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
		if found, ok := m.english[text[:end]]; ok {
			english = found
		}
	}
	return english
}

// A vocabulary is a set of stems, in Chinese and in English where both are known.
type vocabulary map[string]bool

func vocabularyOf(words []word) vocabulary {
	v := make(vocabulary, len(words))
	for _, w := range words {
		v[w.Stem] = true
		if w.english != "" {
			v[w.english] = true
		}
	}
	return v
}

func (v vocabulary) has(w word) bool { return v[w.Stem] || v[w.english] }

// actionOf returns the kind of work that w names, or "".
func (m *Model) actionOf(w word) string {
	if w.english != "" {
		return m.action[w.english]
	}
	return m.action[w.Stem]
}

// isName reports whether a term of text has a capital that does not just open a sentence.
func isName(text string, term terms.Term) bool {
	first, _ := utf8.DecodeRuneInString(term.Text)
	if !unicode.IsUpper(first) {
		return false
	}
	before := strings.TrimRight(text[:term.Offset], " ")
	return before != "" && strings.IndexByte(".!?\n", before[len(before)-1]) < 0
}
