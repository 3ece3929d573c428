package redact

import (
	"sort"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// colourCode matches a terminal's escape sequence, also as JSON, code and skillcheck spell it out.
var colourCode = sync.OnceValue(func() *search.Pattern {
	pattern, _ := search.Compile(`(?:\x1b|\\u001[bB]|\\x1[bB]|\\033|\\e|<U\+001B>)\[[\d;]*[mK]`) // It is valid.
	return pattern
})

// findBehindColours returns the secrets that show when text is read without its
// colour codes, which grep puts into the middle of a word. It returns none if there are no codes.
func findBehindColours(text string, find func(string) []span) []span {
	if !strings.Contains(text, "[") {
		return nil
	}
	codes, _ := colourCode().FindAll(text, 0)
	if len(codes) == 0 {
		return nil
	}
	// A stretch is the text between two codes: where it starts without the codes, and how long those before it are.
	type stretch struct{ start, skipped int }
	stretches := []stretch{{}}
	var plain strings.Builder
	done := 0
	for _, code := range codes {
		plain.WriteString(text[done:code.Start])
		done = code.End
		stretches = append(stretches, stretch{plain.Len(), done - plain.Len()})
	}
	plain.WriteString(text[done:])

	inText := func(offset int) int {
		next := sort.Search(len(stretches), func(i int) bool { return stretches[i].start > offset })
		return offset + stretches[next-1].skipped
	}
	var spans []span
	for _, s := range find(plain.String()) {
		spans = append(spans, span{inText(s.start), inText(s.end-1) + 1})
	}
	return spans
}
