package search

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Compile returns a search for any of the patterns, which have the syntax of
// package regexp. They share one scan, but each matches as if it were alone,
// so the matches of different patterns may overlap.
func Compile(patterns ...string) (*Pattern, error) {
	trees, err := parse(patterns)
	if err != nil {
		return nil, err
	}
	patterns = slices.Clone(patterns)
	set := sync.OnceValue(func() *regexpSet { return newRegexpSet(patterns, trees) })
	return &Pattern{find: func(text string, limit int) ([]Match, error) {
		return set().findAll(text, limit), nil
	}}, nil
}

func parse(patterns []string) ([]*syntax.Regexp, error) {
	trees := make([]*syntax.Regexp, len(patterns))
	for i, pattern := range patterns {
		var err error
		trees[i], err = syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			return nil, &Error{pattern, explain(pattern, err)}
		}
	}
	return trees, nil
}

// An Error is a pattern that [Compile] refuses.
type Error struct {
	// Pattern is the text as it was given, and Reason is what is wrong with it.
	Pattern, Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("bad pattern `%s`: %s", e.Pattern, e.Reason) }

func explain(pattern string, err error) string {
	cause, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err.Error()
	}
	for _, lookaround := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		if strings.HasPrefix(cause.Expr, lookaround) {
			return fmt.Sprintf("RE2 has no lookaround such as `%s`; match the context too, or use a second pattern", lookaround)
		}
	}
	if cause.Expr == pattern {
		return cause.Code.String()
	}
	return fmt.Sprintf("%s: `%s`", cause.Code, cause.Expr)
}

type regexpSet struct {
	members []member
	scanner *scanner
	leads   [][]lead // by the scanner's literal number
}

type member struct {
	// compiled is put off because most patterns never have a hit.
	compiled func() *regexp.Regexp
	// scanned is set if the member can match only around its literals.
	scanned bool
}

// A lead tells whose literal the scanner found.
type lead struct {
	member int
	clue   *clue
}

// A window is a stretch of text that a member has to be run on.
type window struct{ member, start, end int }

func newRegexpSet(patterns []string, trees []*syntax.Regexp) *regexpSet {
	set := &regexpSet{}
	var literals []literal
	numbers := map[literal]int{} // Patterns often share their literals.
	foldsWide := false
	for i, tree := range trees {
		var clues []clue
		if !isAnchored(tree) {
			clues = findClues(tree)
		}
		set.members = append(set.members, member{
			compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(patterns[i]) }),
			scanned:  clues != nil,
		})
		for c := range clues {
			for _, l := range clues[c].literals {
				if _, known := numbers[l]; !known {
					numbers[l] = len(literals)
					literals, set.leads = append(literals, l), append(set.leads, nil)
				}
				set.leads[numbers[l]] = append(set.leads[numbers[l]], lead{i, &clues[c]})
				foldsWide = foldsWide || l.fold && strings.ContainsAny(l.text, "KSks")
			}
		}
	}
	if foldsWide {
		// These are the only letters outside ASCII that fold into it, which the scanner
		// does not know. They have no lead, and either makes every member read the whole text.
		const kelvin, longS = "\u212A", "\u017F"
		literals = append(literals, literal{text: kelvin}, literal{text: longS})
	}
	set.scanner = newScanner(literals)
	return set
}

// isAnchored reports whether re is tried only at the start of the text, which
// is quicker than any scan.
func isAnchored(re *syntax.Regexp) bool {
	return re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText
}

func (s *regexpSet) findAll(text string, limit int) []Match {
	var matches []Match
	current, left := -1, 0
	for _, w := range s.windows(text) {
		if w.member != current {
			current, left = w.member, limit
		}
		if left == 0 {
			continue
		}
		part := text[w.start:w.end]
		for _, at := range s.members[w.member].compiled().FindAllStringSubmatchIndex(part, left) {
			groups := make([]string, len(at)/2)
			for g := range groups {
				if at[2*g] >= 0 {
					groups[g] = part[at[2*g]:at[2*g+1]]
				}
			}
			matches = append(matches, Match{Start: w.start + at[0], End: w.start + at[1], Index: w.member, Groups: groups})
			left--
		}
	}
	if len(s.members) > 1 {
		slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	}
	return matches
}

// windows returns, in order of member and position, disjoint stretches that
// hold all matches. No match touches an edge that is not the text's own, so ^,
// $ and \b see in a window what they would see in the whole text.
func (s *regexpSet) windows(text string) []window {
	// A member is run on the whole text once its windows would cost more, which
	// keeps time and memory linear when hits are everywhere.
	const costOfHit, allowance = 32, 4096
	budgets := append(make([]int, 0, 128), make([]int, len(s.members))...) // Mostly on the stack.
	for i, m := range s.members {
		if m.scanned {
			budgets[i] = 2*len(text) + allowance
		}
	}

	var windows []window
	s.scanner.scan(text, func(number, at int) {
		if number >= len(s.leads) {
			clear(budgets)
			return
		}
		for _, lead := range s.leads[number] {
			if budgets[lead.member] > 0 {
				start, end := lead.clue.around(text, at)
				windows = append(windows, window{lead.member, start, end})
				budgets[lead.member] -= end - start + costOfHit
			}
		}
	})
	windows = slices.DeleteFunc(windows, func(w window) bool { return budgets[w.member] <= 0 })
	for i, budget := range budgets {
		if budget <= 0 {
			windows = append(windows, window{i, 0, len(text)})
		}
	}

	slices.SortFunc(windows, func(a, b window) int {
		return cmp.Or(cmp.Compare(a.member, b.member), cmp.Compare(a.start, b.start))
	})
	merged := windows[:0]
	for _, w := range windows {
		if n := len(merged) - 1; n >= 0 && merged[n].member == w.member && w.start < merged[n].end {
			merged[n].end = max(merged[n].end, w.end)
		} else {
			merged = append(merged, w)
		}
	}
	return merged
}
