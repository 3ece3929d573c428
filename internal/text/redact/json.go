package redact

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/text/plainjson"
)

// MaskJSON masks the values and keys of valid JSON as [Gate.MaskAll] would, and leaves the rest as it is written.
func (g *Gate) MaskJSON(text string) string {
	m := &jsonMasker{valueMasker: newValueMasker(g), text: text}
	m.mask("", gjson.Parse(text))
	return m.out.String() + text[m.done:]
}

type jsonMasker struct {
	valueMasker
	text string
	// out is the masked form of the text up to the offset done.
	out  strings.Builder
	done int
}

func (m *jsonMasker) mask(lead string, value gjson.Result) {
	switch {
	case value.IsObject():
		textAt := func(key string) string { return value.Get(key).Str }
		for key, entry := range value.ForEach {
			m.mask("", key)
			m.mask(entryLead(lead, key.Str, textAt), entry)
		}
	case value.IsArray():
		m.maskItems(lead, value)
	case value.Type == gjson.String, value.Type == gjson.Number && lead != "":
		m.replace(value, m.masked(lead, value.String()))
	}
}

// maskItems also judges a list's strings as the lines of one text, which a private key may be.
func (m *jsonMasker) maskItems(lead string, list gjson.Result) {
	var items []gjson.Result
	var words []string
	for _, item := range list.ForEach {
		items, words = append(items, item), append(words, item.Str)
	}
	lines := words
	if joined := strings.Join(words, "\n"); strings.Count(joined, "\n") == len(words)-1 {
		lines = strings.Split(m.masked("", joined), "\n")
	}
	for i, item := range items {
		own := itemLead(lead, i, func(i int) string { return words[i] })
		if lines[i] != words[i] {
			m.replace(item, m.masked(own, lines[i]))
		} else {
			m.mask(own, item)
		}
	}
}

func (m *jsonMasker) replace(value gjson.Result, masked string) {
	if masked == value.String() {
		return
	}
	literal, _ := plainjson.Line(masked) // A string always has a JSON form.
	m.out.WriteString(m.text[m.done:value.Index] + literal)
	m.done = value.Index + len(value.Raw)
}
