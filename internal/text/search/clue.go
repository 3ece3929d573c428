package search

import (
	"math"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// A clue is a place in a pattern: the literals of which one starts there, and
// how far a match can reach from it in each direction.
type clue struct {
	literals      []literal
	before, after []step // from the place outwards
}

// around returns bounds for any match that has the clue's place at offset at,
// widened by a character of context.
func (c *clue) around(text string, at int) (start, end int) {
	start, end = at, at
	for i := range c.before {
		start = c.before[i].backward(text, start)
	}
	for i := range c.after {
		end = c.after[i].forward(text, end)
	}
	_, left := utf8.DecodeLastRuneInString(text[:start])
	_, right := utf8.DecodeRuneInString(text[end:])
	return start - left, end + right
}

// findClues returns clues of which every match of re passes one, or nil.
func findClues(re *syntax.Regexp) []clue {
	switch re.Op {
	case syntax.OpCapture:
		return findClues(re.Sub[0])
	case syntax.OpConcat:
		return bestClues(re.Sub)
	case syntax.OpAlternate:
		var all []clue
		for _, branch := range re.Sub {
			clues := findClues(branch)
			if clues == nil {
				return nil
			}
			all = append(all, clues...)
		}
		return all
	case syntax.OpPlus, syntax.OpRepeat:
		if re.Op == syntax.OpRepeat && re.Min == 0 {
			return nil
		}
		return surround(findClues(re.Sub[0]), nil, []*syntax.Regexp{re})
	}
	alone := []*syntax.Regexp{re}
	return surround(startClue(alone), nil, alone)
}

// bestClues returns the rarest clues that a sequence offers.
func bestClues(parts []*syntax.Regexp) []clue {
	var best []clue
	var before, after []*syntax.Regexp
	lowest := math.Inf(1)
	for i, part := range parts {
		if clues := startClue(parts[i:]); cost(clues) < lowest {
			best, lowest, before, after = clues, cost(clues), parts[:i], parts[i:]
		}
		if len(part.Sub) == 0 {
			continue
		}
		if clues := findClues(part); cost(clues) < lowest {
			best, lowest, before, after = clues, cost(clues), parts[:i], parts[i+1:]
		}
	}
	return surround(best, before, after)
}

// startClue returns the clue at the start of a sequence, if it has one, with no reach yet.
func startClue(parts []*syntax.Regexp) []clue {
	literals := prefixes(parts)
	if literals == nil {
		return nil
	}
	return []clue{{literals: literals}}
}

// surround lets clues reach over the parts of the pattern on either side.
func surround(clues []clue, before, after []*syntax.Regexp) []clue {
	left, right := steps(before), steps(after)
	slices.Reverse(left)
	for i := range clues {
		clues[i].before = append(clues[i].before, left...)
		clues[i].after = append(clues[i].after, right...)
	}
	return clues
}

// cost estimates the hits per byte of ordinary text, with a charge for the
// scan itself.
func cost(clues []clue) float64 {
	if clues == nil {
		return math.Inf(1)
	}
	total := 0.0
	for _, c := range clues {
		for _, l := range c.literals {
			chance := 1.0
			for i := range len(l.text) {
				chance *= frequency(l.text[i])
			}
			total += chance + 1e-7
			if len(l.text) < gramSize {
				total += 1e-4
			}
		}
	}
	return total
}

// frequency is roughly how likely b is to follow the bytes before it.
func frequency(b byte) float64 {
	switch {
	case b == ' ':
		return 0.3
	case isLetter(b):
		return 0.15
	case b >= utf8.RuneSelf:
		return 0.1
	}
	return 0.03
}
