package askuser

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// phrases are the word lists of a pack. The askuser pack says what each is for.
type phrases struct {
	Requests, Courtesies, Offers, Blockers, Results, Choices, Addresses list
}

// A list holds phrases that match as whole words, whatever their case and punctuation.
type list []string

// normalForms holds each phrase's normalized form, since every call brings the same lists.
var normalForms sync.Map

func (p phrases) normalized() phrases {
	for _, l := range []*list{&p.Requests, &p.Courtesies, &p.Offers, &p.Blockers, &p.Results, &p.Choices, &p.Addresses} {
		normal := make(list, 0, len(*l))
		for _, phrase := range *l {
			form, known := normalForms.Load(phrase)
			if !known {
				form, _ = normalForms.LoadOrStore(phrase, normalize(phrase))
			}
			if form != " " {
				normal = append(normal, form.(string))
			}
		}
		*l = normal
	}
	return p
}

// in reports whether text holds a phrase of a normalized list.
func (l list) in(text string) bool {
	text = normalize(text)
	return slices.ContainsFunc(l, func(phrase string) bool { return strings.Contains(text, phrase) })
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
		if (len(word) > 3 || word[0] > unicode.MaxASCII) && !slices.Contains(common, " "+word+" ") {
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
