// Package search finds regular expressions and word lists in text, quickly.
//
// Package regexp reads most patterns at tens of megabytes a second. So this
// package works out literals of which every match must hold one, scans for
// those, and runs the regexp only on the text around them.
package search

// A Pattern is a compiled search. It is safe for concurrent use.
type Pattern struct {
	find func(text string, limit int) ([]Match, error)
}

// A Match is one place where a [Pattern] occurs.
type Match struct {
	// Start and End are byte offsets into the text.
	Start, End int
	// Index tells which of the patterns or words matched.
	Index int
	// Groups holds the whole match and then each group, which is "" if it took no part.
	Groups []string
}

// FindAll returns the first limit matches in text order, or all of them if
// limit is not positive. Only a pattern from [CompileJS] can fail.
func (p *Pattern) FindAll(text string, limit int) ([]Match, error) {
	if limit <= 0 {
		limit = -1
	}
	matches, err := p.find(text, limit)
	if limit > 0 && len(matches) > limit {
		matches = matches[:limit]
	}
	return matches, err
}
