package redact

import (
	"strings"
	"unicode"
)

// reach is how many bytes may lie between a label and its secret.
const reach = 200

// appendRandomWords adds the random words near a label such as "password", whatever syntax joins the two.
func (r *Redactor) appendRandomWords(spans []span, text string) []span {
	labels, _ := r.labels.FindAll(text, 0) // Only JavaScript's patterns can fail.
	done := 0
	for _, label := range labels {
		start, end := max(label.Start-reach, done), max(min(label.Start+reach, len(text)), done)
		for start > done && isInWord(text[start-1]) {
			start--
		}
		for end < len(text) && isInWord(text[end]) {
			end++
		}
		spans = r.appendWords(spans, text, span{start, end}, r.isRandom)
		done = end
	}
	return spans
}

func (r *Redactor) isRandom(word string) bool { return isOfAllClasses(word) && occurs(r.random, word) }

// appendWords adds the words in a part of a text that pass a test, unless they are harmless or stand before a colon.
func (r *Redactor) appendWords(spans []span, text string, part span, isSecret func(string) bool) []span {
	for start := part.start; start < part.end; {
		if text[start] == '\\' {
			start += 2 // The n of an escaped line break is no part of the next word.
			continue
		}
		stop := start
		for stop < part.end && isInWord(text[stop]) {
			stop++
		}
		word := strings.Trim(text[start:stop], "*.") // Markdown's emphasis, or the end of a sentence.
		isMasked := strings.Contains(word, "***")
		isKey := strings.HasPrefix(strings.TrimLeft(text[stop:min(stop+2, len(text))], `"'`), ":")
		if !isMasked && !isKey && isSecret(word) && !occurs(r.harmless, word) {
			spans = appendOccurrences(spans, text[start:stop], word, start)
		}
		start = max(stop, start+1)
	}
	return spans
}

func isInWord(c byte) bool {
	return c > ' ' && c <= '~' && strings.IndexByte("\"'`\\,;:=|()[]{}<>", c) < 0
}

func isOfAllClasses(word string) bool {
	return strings.ContainsAny(word, digits) && strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}
