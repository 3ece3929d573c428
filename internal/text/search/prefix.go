package search

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// These bounds keep compiling cheap. Beyond them a prefix stops growing, which
// costs speed and never a match.
const (
	longEnough  = 16  // bytes in a prefix
	selective   = 4   // bytes in a prefix that is rare enough
	maxPrefixes = 128 // prefixes of one place
	maxChoices  = 16  // ways to spell one character
)

// A prefix is a way in which a match can start.
type prefix struct {
	literal
	// open is set if the text is all that was matched so far, so that what
	// comes next in the pattern may be appended.
	open bool
}

func (p prefix) canGrow() bool { return p.open && len(p.text) < longEnough }

// prefixes returns literals of which one starts every match of a sequence, or nil.
func prefixes(parts []*syntax.Regexp) []literal {
	var literals []literal
	for _, p := range extendAll([]prefix{{open: true}}, parts) {
		if p.text == "" {
			return nil
		}
		if !slices.Contains(literals, p.literal) {
			literals = append(literals, p.literal)
		}
	}
	return literals
}

func extendAll(set []prefix, parts []*syntax.Regexp) []prefix {
	for _, part := range parts {
		if !slices.ContainsFunc(set, prefix.canGrow) {
			return closed(set)
		}
		set = extend(set, part)
	}
	return set
}

// extend returns the prefixes after re has matched too. It leaves set unchanged.
func extend(set []prefix, re *syntax.Regexp) []prefix {
	open, result := make([]prefix, 0, len(set)), make([]prefix, 0, len(set))
	for _, p := range set {
		if p.canGrow() {
			open = append(open, p)
		} else {
			result = append(result, prefix{literal: p.literal})
		}
	}
	if len(open) == 0 {
		return result
	}

	switch re.Op {
	case syntax.OpLiteral:
		result = append(result, appendRunes(open, re.Rune, re.Flags&syntax.FoldCase != 0)...)
	case syntax.OpCharClass:
		// A class multiplies the prefixes, which only short ones are worth.
		if slices.ContainsFunc(open, func(p prefix) bool { return len(p.text) >= selective }) {
			return closed(set)
		}
		result = append(result, product(open, classChoices(re.Rune))...)
	case syntax.OpConcat, syntax.OpCapture:
		result = append(result, extendAll(open, re.Sub)...)
	case syntax.OpAlternate:
		for _, branch := range re.Sub {
			result = append(result, extend(open, branch)...)
			if len(result) > maxPrefixes {
				break
			}
		}
	case syntax.OpQuest:
		result = slices.Concat(result, open, extend(open, re.Sub[0]))
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		if re.Op == syntax.OpStar || re.Op == syntax.OpRepeat && re.Min == 0 {
			result = append(result, open...)
		}
		for range min(max(re.Min, 1), gramSize) {
			open = extend(open, re.Sub[0])
		}
		result = append(result, closed(open)...)
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return set
	default:
		return closed(set)
	}
	if len(result) > maxPrefixes {
		return closed(set)
	}
	return result
}

func closed(set []prefix) []prefix {
	result := make([]prefix, len(set))
	for i, p := range set {
		result[i].literal = p.literal
	}
	return result
}

// appendRunes leaves the case of ASCII letters to the scanner, and spells out
// that of other letters.
func appendRunes(set []prefix, runes []rune, fold bool) []prefix {
	done := 0
	appendUpTo := func(end int) []prefix {
		return product(set, []prefix{{literal{string(runes[done:end]), fold}, true}})
	}
	for i, r := range runes {
		if !isSpellable(r, r) || i == longEnough {
			return closed(appendUpTo(i))
		}
		if fold && r >= utf8.RuneSelf && unicode.SimpleFold(r) != r {
			choices := []prefix{{literal{text: string(r)}, true}}
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				choices = append(choices, prefix{literal{text: string(other)}, true})
			}
			set = product(appendUpTo(i), choices)
			done = i + 1
		}
	}
	return appendUpTo(len(runes))
}

// product appends each choice to each open prefix. Nil choices stand for too many.
func product(set, choices []prefix) []prefix {
	if choices == nil || len(choices) > 1 && len(set)*len(choices) > maxPrefixes/2 {
		return closed(set)
	}
	result := make([]prefix, 0, len(set)*len(choices))
	for _, p := range set {
		if !p.open {
			result = append(result, prefix{literal: p.literal})
			continue
		}
		for _, c := range choices {
			result = append(result, prefix{literal{p.text + c.text, p.fold || c.fold}, c.open})
		}
	}
	return result
}

// classChoices returns the characters of a small class, or else their leading
// bytes if those are few, or else nil.
func classChoices(ranges []rune) []prefix {
	ascii := 0
	for i := 0; i < len(ranges) && ranges[i] < utf8.RuneSelf; i += 2 {
		ascii += int(min(ranges[i+1], utf8.RuneSelf-1) - ranges[i] + 1)
	}
	if ascii > maxChoices {
		return nil
	}
	for dropped := range utf8.UTFMax {
		if choices := leadingBytes(ranges, dropped); choices != nil {
			return choices
		}
	}
	return nil
}

// leadingBytes spells a class without the last bytes of each character,
// though never without the first.
func leadingBytes(ranges []rune, dropped int) []prefix {
	var choices []prefix
	for i := 0; i < len(ranges); i += 2 {
		if !isSpellable(ranges[i], ranges[i+1]) {
			return nil
		}
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			text := string(r)
			cut := min(dropped, len(text)-1)
			choice := prefix{literal{text: text[:len(text)-cut]}, cut == 0}
			if !slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
			if len(choices) > maxChoices {
				return nil
			}
			r |= 1<<(6*cut) - 1 // Each byte that was cut held six bits.
		}
	}
	return choices
}

// isSpellable reports whether each character in a range matches only its own
// UTF-8. U+FFFD also matches any invalid byte, and surrogates have no UTF-8.
func isSpellable(lo, hi rune) bool {
	return (lo > utf8.RuneError || hi < utf8.RuneError) && (lo > 0xDFFF || hi < 0xD800)
}
