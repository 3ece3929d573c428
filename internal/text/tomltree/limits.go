package tomltree

import "github.com/skillcheck/skillcheck/internal/text/source"

// The limits on a document. The library has none, and its memory grows with the square of the depth.
const (
	maxDepth  = 100
	maxValues = 200_000
)

// checkSize refuses a text, valid or not, that is beyond the limits. Brackets and the
// dots of a key both nest.
func checkSize(f *source.File) error {
	s := &scanner{text: f.Text}
	starts := []int{0} // the depth at which the entries of each open bracket start
	for depth, values := 0, 0; s.at < len(s.text); {
		if s.text[s.at] == '#' {
			s.until("\n")
			continue
		} else if c := s.text[s.at]; (c == '"' || c == '\'') && s.quoted() {
			continue
		}
		switch s.text[s.at] {
		case '[', '{':
			depth, values = depth+1, values+1
			starts = append(starts, depth)
		case ']', '}':
			starts = starts[:max(len(starts)-1, 1)]
			depth = starts[len(starts)-1]
		case '.':
			depth, values = depth+1, values+1
		case '=':
			values++
		case ',':
			depth, values = starts[len(starts)-1], values+1
		case '\n':
			depth = starts[len(starts)-1]
		}
		if depth > maxDepth {
			return source.Errorf(f.Span(s.at, s.at+1), "the TOML nests more than %d levels deep", maxDepth)
		} else if values > maxValues {
			return source.Errorf(f.Span(s.at, s.at+1), "the TOML has more than %d values", maxValues)
		}
		s.at++
	}
	return nil
}
