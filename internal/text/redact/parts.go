package redact

import "strings"

// expand returns a pattern with each (?&name) replaced by any of that part's alternatives. One that is
// unknown, or nested without end, is left for the compiler to refuse.
func (s Settings) expand(pattern string) string {
	const deepest, longest = 8, 1 << 16
	for range deepest {
		if !strings.Contains(pattern, "(?&") {
			break
		}
		pieces := strings.Split(pattern, "(?&")
		pattern = pieces[0]
		for _, piece := range pieces[1:] {
			name, rest, _ := strings.Cut(piece, ")")
			if part, known := s.Parts[name]; known && len(pattern) < longest {
				pattern += "(?:" + strings.Join(part, "|") + ")" + rest
			} else {
				pattern += "(?&" + piece
			}
		}
	}
	return pattern
}
