package redact

import (
	"slices"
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
	if len(r.exceptions) == 0 {
		return spans
	}
	matches, _ := r.patterns.FindAll(text, 0) // Only JavaScript's patterns can fail.
	for _, m := range matches {
		secret := m.Groups[slices.IndexFunc(m.Groups[1:], func(g string) bool { return g != "" })+1]
		if exceptions := r.exceptions[m.Index]; exceptions == nil || !occurs(exceptions, secret) {
			spans = appendOccurrences(spans, m.Groups[0], secret, m.Start)
		}
	}
	spans = r.appendColumns(spans, text)
	spans = r.appendItems(spans, text)
	return r.appendRandomWords(spans, text)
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
