package search

import (
	"math"
	"regexp/syntax"
	"unicode"
	"unicode/utf8"
)

// A step bounds what one part of a pattern can consume. Taking each step as
// far as it goes never ends short of a real match, because starting further
// along never stops sooner.
type step struct {
	ascii [2]uint64 // the ASCII characters, as a bit set
	wide  bool      // whether there are others
	most  int       // how many characters
	// branches, if the part is a choice, holds the steps of each, in place of all the above.
	branches [][]step
}

const unbounded = math.MaxInt32

func steps(parts []*syntax.Regexp) []step {
	var all []step
	for _, part := range parts {
		var s step
		switch part.Op {
		case syntax.OpConcat, syntax.OpCapture, syntax.OpQuest:
			all = append(all, steps(part.Sub)...)
		case syntax.OpAlternate:
			for i := range part.Sub {
				s.branches = append(s.branches, steps(part.Sub[i:i+1]))
			}
		default:
			s.most = s.allow(part)
		}
		if s.most > 0 || s.branches != nil {
			all = append(all, s)
		}
	}
	return all
}

// allow adds the characters of re to s, and returns the length of its longest match.
func (s *step) allow(re *syntax.Regexp) int {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			s.allowRange(r, r)
			for other := unicode.SimpleFold(r); re.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
				s.allowRange(other, other)
			}
		}
		return len(re.Rune)
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			s.allowRange(re.Rune[i], re.Rune[i+1])
		}
		return 1
	case syntax.OpAnyChar:
		s.allowRange(0, unicode.MaxRune)
		return 1
	case syntax.OpAnyCharNotNL:
		s.allowRange(0, '\n'-1)
		s.allowRange('\n'+1, unicode.MaxRune)
		return 1
	}

	var most int64
	for _, sub := range re.Sub {
		if n := int64(s.allow(sub)); re.Op == syntax.OpAlternate {
			most = max(most, n)
		} else {
			most += n
		}
	}
	switch {
	case re.Op == syntax.OpStar, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Max < 0:
		return unbounded
	case re.Op == syntax.OpRepeat:
		most *= int64(re.Max)
	}
	return int(min(most, unbounded))
}

func (s *step) allowRange(lo, hi rune) {
	s.wide = s.wide || hi >= utf8.RuneSelf
	for r := lo; r <= min(hi, utf8.RuneSelf-1); r++ {
		s.ascii[r/64] |= 1 << (r % 64)
	}
}

func (s *step) allows(r rune) bool {
	if r >= utf8.RuneSelf {
		return s.wide
	}
	return s.ascii[r/64]&(1<<(r%64)) != 0
}

func (s *step) forward(text string, at int) int {
	start := at
	for _, branch := range s.branches {
		end := start
		for i := range branch {
			end = branch[i].forward(text, end)
		}
		at = max(at, end)
	}
	for n := 0; n < s.most && at < len(text); n++ {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !s.allows(r) {
			break
		}
		at += size
	}
	return at
}

func (s *step) backward(text string, at int) int {
	end := at
	for _, branch := range s.branches {
		start := end
		for i := len(branch) - 1; i >= 0; i-- {
			start = branch[i].backward(text, start)
		}
		at = min(at, start)
	}
	for n := 0; n < s.most && at > 0; n++ {
		r, size := utf8.DecodeLastRuneInString(text[:at])
		if !s.allows(r) {
			break
		}
		at -= size
	}
	return at
}
