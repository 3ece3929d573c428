package result

// Strictness is the part of a result that remembers --strict, so that a stored
// result fails for whoever reads it as it did for its own command.
type Strictness struct {
	Strict bool `json:"strict,omitempty"`
}

func (s *Strictness) strictness() *Strictness { return s }

type remembering interface{ strictness() *Strictness }

// MarkStrict notes in a result, or in each of a report's, that warnings fail.
func MarkStrict(doc Document) {
	switch doc := doc.(type) {
	case *Report:
		for _, part := range doc.Results {
			MarkStrict(part)
		}
	case remembering:
		doc.strictness().Strict = true
	}
}

// IsStrict reports whether a result was checked with --strict.
func IsStrict(doc Document) bool {
	r, ok := doc.(remembering)
	return ok && r.strictness().Strict
}
