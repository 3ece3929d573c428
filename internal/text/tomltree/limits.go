package tomltree

import (
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// maxValues bounds a document, as [tree.MaxDepth] does. The library has no limits, and its
// memory grows with the square of the depth.
const maxValues = 200_000

// checkSize refuses a text, valid or not, that is beyond the limits. Brackets and the
// dots of a key both nest.
func checkSize(f *source.File) error {
	s := &scanner{text: f.Text}
	starts := []int{0} // the depth at which the entries of each open bracket start
	for depth, values := 0, 0; s.at < len(s.text); {
		if s.text[s.at] == '#' {
			s.until("\n")
			continue
		}
		if c := s.text[s.at]; (c == '"' || c == '\'') && s.quoted() {
			continue
		}
		switch s.text[s.at] {
		case '[', '{':
			depth++
			values++
			starts = append(starts, depth)
		case ']', '}':
			starts = starts[:max(len(starts)-1, 1)]
			depth = starts[len(starts)-1]
		case '.':
			depth++
			values++
		case '=':
			values++
		case ',':
			depth = starts[len(starts)-1]
			values++
		case '\n':
			depth = starts[len(starts)-1]
		}
		if depth > tree.MaxDepth {
			return source.Errorf(f.Span(s.at, s.at+1), "the TOML nests more than %d levels deep", tree.MaxDepth)
		}
		if values > maxValues {
			return source.Errorf(f.Span(s.at, s.at+1), "the TOML has more than %d values", maxValues)
		}
		s.at++
	}
	return nil
}
