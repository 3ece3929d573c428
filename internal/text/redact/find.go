package redact

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// A span is where a secret lies in a text, in bytes.
type span struct{ start, end int }

func (r *Redactor) find(text string) []span {
	spans := append(r.findPlain(text), findBehindColours(text, r.findPlain)...)
	r.memory.note(text, spans)
	return r.memory.appendKnown(spans, text)
}

func (r *Redactor) findPlain(text string) []span {
	var spans []span
	for _, value := range r.values {
		spans = appendOccurrences(spans, text, value, 0)
	}
	if len(r.values) > 0 {
		spans = appendCutValues(spans, text, r.values)
	}
	if len(r.guesses) == 0 {
		return spans
	}
	matches, _ := r.patterns.FindAll(text, 0) // Only JavaScript's patterns can fail.
	for _, m := range matches {
		secret := m.Groups[slices.IndexFunc(m.Groups[1:], func(g string) bool { return g != "" })+1]
		if !r.guesses[m.Index] || !occurs(r.harmless, secret) {
			spans = appendOccurrences(spans, m.Groups[0], secret, m.Start)
		}
	}
	return r.appendColumns(spans, text)
}

// keyLead returns the text that stands before the value of a key, or "" if the key is no name.
func keyLead(key string) string {
	if key == "" || strings.Contains(key, " ") {
		return ""
	}
	return key + `": "`
}

// entryLead is [keyLead] for an entry of an object whose "name" is known, or "". In {"name": "A", "value": "…"}, the name stands for the key.
func entryLead(key, name string) string {
	if key == "value" && keyLead(name) != "" {
		return keyLead(name)
	}
	return keyLead(key)
}

// digitsOf returns a number of decoded JSON as text, since it may be a password. For any other value it returns "".
func digitsOf(value any) string {
	switch number := value.(type) {
	case float64:
		return strconv.FormatFloat(number, 'f', -1, 64)
	case json.Number:
		return number.String()
	}
	return ""
}

// itemLead returns the text that stands before an item of a list. If the item is a flag or follows one,
// as in ["mysql", "--password", "…"], that is the command line so far. Otherwise it is the list's own lead.
func itemLead(listLead string, index int, item func(int) string) string {
	const mostWords = 16
	isFlag := func(word string) bool { return strings.HasPrefix(word, "-") && !strings.ContainsAny(word, " \n") }
	if index == 0 || !isFlag(item(index)) && !isFlag(item(index-1)) {
		return listLead
	}
	var line strings.Builder
	for i := max(index-mostWords, 0); i < index; i++ {
		line.WriteString(item(i) + " ")
	}
	if !isFlag(item(index)) {
		line.WriteString(`"`)
	}
	return line.String()
}

// findUnder returns the secrets in a value that follows a lead. If it is the lead that shows
// the value to be one, as in {"password": "…"}, then all of the value is.
func findUnder(lead, value string, find func(string) []span) []span {
	if lead == "" {
		return find(value)
	}
	var spans []span
	for _, s := range find(lead + value) {
		if s.end > len(lead) {
			spans = append(spans, span{max(s.start-len(lead), 0), s.end - len(lead)})
		}
	}
	isFirst := func(s span) bool { return s.start == 0 }
	if slices.ContainsFunc(spans, isFirst) && !slices.ContainsFunc(find(value), isFirst) {
		return []span{{0, len(value)}}
	}
	return spans
}

func occurs(pattern *search.Pattern, text string) bool {
	matches, _ := pattern.FindAll(text, 1) // Only JavaScript's patterns can fail.
	return len(matches) > 0
}

func appendOccurrences(spans []span, text, secret string, offset int) []span {
	for secret != "" {
		i := strings.Index(text, secret)
		if i < 0 {
			break
		}
		spans = append(spans, span{offset + i, offset + i + len(secret)})
		text, offset = text[i+len(secret):], offset+i+len(secret)
	}
	return spans
}

// replace returns text with the spans replaced. It takes overlapping ones as one,
// so that no tail of either is left.
func replace(text string, spans []span, with func(secret string) string) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })

	var out strings.Builder
	done := 0
	for i := 0; i < len(spans); {
		start, end := spans[i].start, spans[i].end
		for i++; i < len(spans) && spans[i].start < end; i++ {
			end = max(end, spans[i].end)
		}
		out.WriteString(text[done:start])
		out.WriteString(with(text[start:end]))
		done = end
	}
	return out.String() + text[done:]
}
