package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// ellipsis is what skillcheck puts where it cuts a text.
const ellipsis = "…"

// cutWord matches a word with a digit in it at a cut. It may be half of a secret that
// a pack has added, if the text was cut by code that knows only the built-in kinds.
const cutWord = `([\w+/=-]{4,}\d[\w+/=-]*)…|…([\w+/=-]*\d[\w+/=-]{4,})`

// appendCutValues adds the start of a value that stands before an ellipsis, and
// the end of one that stands after it.
func appendCutValues(spans []span, text string, values []string) []span {
	for _, cut := range appendOccurrences(nil, text, ellipsis, 0) {
		for _, value := range values {
			for n := shortestValue; n < len(value); n++ {
				if utf8.RuneStart(value[n]) && strings.HasSuffix(text[:cut.start], value[:n]) {
					spans = append(spans, span{cut.start - n, cut.start})
				}
				tail := value[len(value)-n:]
				if utf8.RuneStart(tail[0]) && strings.HasPrefix(text[cut.end:], tail) {
					spans = append(spans, span{cut.end, cut.end + n})
				}
			}
		}
	}
	return spans
}

// MaskQuoting is [Gate.Mask] for a message that may quote from a text. It also masks
// the pieces of that text's secrets, which no pattern knows once a parser has split them.
func (g *Gate) MaskQuoting(message, quoted string) string {
	if message == "" {
		return ""
	}
	const length = 8 // Shorter pieces occur by chance.
	pieces := map[string]bool{}
	for _, secret := range g.find(quoted) {
		for word := range strings.FieldsSeq(quoted[secret.start:secret.end]) {
			for at := 0; at+length <= len(word); at++ {
				pieces[word[at:at+length]] = true
			}
		}
	}
	spans := g.find(message)
	for at := 0; at+length <= len(message); at++ {
		piece := message[at : at+length]
		if pieces[piece] && utf8.ValidString(piece) {
			spans = append(spans, span{at, at + length})
		}
	}
	return replace(message, spans, stars)
}

// Hidden returns the parts of a text that mask hides, without those that are so short as to occur by chance.
func Hidden(text string, mask func(string) string) (parts []string) {
	const shortest = 5
	masked := mask(text)
	if masked == text {
		return nil
	}
	plain, shown := []rune(text), []rune(masked)
	for start := 0; start < len(plain); start++ {
		end := start
		for end < len(plain) && shown[end] == '*' {
			end++
		}
		if part := string(plain[start:end]); end-start >= shortest && strings.Trim(part, "*") != "" {
			parts = append(parts, part)
		}
		start = end
	}
	return parts
}

// starredWord matches a word with stars in it. Its group is all after the letters that a mask leaves.
var starredWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w+/]{0,4}([\w+/]*\*{5}[\w+/*]*)`) })

// MaskerOf returns a function that puts stars in the place of some parts of a text. It also hides the
// rest of a word that has such a part, since that may be a longer secret, which nothing would know any more.
func MaskerOf(parts []string) func(string) string {
	var pairs []string
	for _, part := range slices.SortedFunc(slices.Values(parts), func(a, b string) int { return len(b) - len(a) }) {
		pairs = append(pairs, part, strings.Repeat("*", utf8.RuneCountInString(part)))
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string {
		masked := []byte(replacer.Replace(text))
		if string(masked) == text {
			return text
		}
		for _, word := range starredWord().FindAllSubmatchIndex(masked, -1) {
			copy(masked[word[2]:], strings.Repeat("*", word[3]-word[2]))
		}
		return string(masked)
	}
}

// Around returns the bounds of what has to be read to know the secrets between two
// offsets of a text. They differ from those offsets inside a block of PEM, whose
// lines are known only by its first and last, and in a table that has a column of secrets.
func Around(text string, start, end int) (first, last int) {
	start = headerAbove(text, start)
	const begin, finish, longestBlock = "BEGIN ", "-----END", 16 << 10
	from := max(start-longestBlock, 0)
	if !strings.Contains(text[from:end], begin) {
		return start, end
	}
	opened := from + strings.LastIndex(text[from:end], begin)
	rest := text[opened:min(opened+longestBlock, len(text))]
	if closed := strings.Index(rest, finish); closed >= 0 {
		rest = rest[:closed+len(finish)]
	}
	if opened+len(rest) < start {
		return start, end
	}
	return min(opened, start), max(opened+len(rest), end)
}
