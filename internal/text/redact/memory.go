package redact

import (
	"slices"
	"strings"
	"sync"
)

// A Memory holds the secrets that were known by their name or form, so that they are also hidden
// where they stand alone. The zero value is empty, and nil stays so. It is safe for concurrent use.
type Memory struct {
	mu     sync.RWMutex
	values []string
	// spelt holds the values in each of their [spellings].
	spelt []string
}

// mostRemembered bounds the searches that a Memory adds to each text.
const mostRemembered = 200

const digits = "0123456789"

// note keeps the secrets at some spans of a text.
func (m *Memory) note(text string, spans []span) {
	if m == nil || len(spans) == 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range spans {
		value := text[s.start:s.end]
		word := value
		if s.start > 0 && strings.ContainsRune(`"'`, rune(text[s.start-1])) { // Quotes make one of several words.
			word = strings.ReplaceAll(value, " ", "")
		}
		if len(m.values) < mostRemembered && isDistinctive(word) && !slices.Contains(m.values, value) {
			value = strings.Clone(value)
			m.values, m.spelt = append(m.values, value), append(m.spelt, spellings(value)...)
		}
	}
}

// isDistinctive reports whether a secret is unlikely to occur as anything else, as a word or a number would.
func isDistinctive(value string) bool {
	const shortest, shortestWord, longest = 8, 14, 200
	if len(value) < shortest || len(value) > longest || strings.ContainsAny(value, " \t\n*") {
		return false
	}
	return len(value) >= shortestWord || strings.ContainsAny(value, digits) && strings.Trim(value, digits) != ""
}

// appendKnown adds each place at which a text has one of the secrets.
func (m *Memory) appendKnown(spans []span, text string) []span {
	if m == nil {
		return spans
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	for _, value := range m.spelt {
		spans = appendOccurrences(spans, text, value, 0)
	}
	return spans
}
