package source

import (
	"fmt"
	"strings"
)

// DidYouMean returns `; did you mean "x"?` for the candidate that word is
// likely a misspelling of, or "" if none is close.
func DidYouMean(word string, candidates []string) string {
	if match := Closest(word, candidates, max(1, min(3, (len(word)+1)/3))); match != "" {
		return fmt.Sprintf("; did you mean %q?", match)
	}
	return ""
}

// Closest returns the first of the candidates that are fewest edits from word,
// or "" if that is more than limit. Letter case, "-" and "_" do not count.
func Closest(word string, candidates []string, limit int) string {
	best, folded := "", fold(word)
	for _, candidate := range candidates {
		other := fold(candidate)
		if len(other)-len(folded) > limit || len(folded)-len(other) > limit {
			continue
		}
		if edits := distance(folded, other); edits <= limit {
			best, limit = candidate, edits-1
		}
	}
	return best
}

func fold(s string) []rune {
	return []rune(strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return r
	}, strings.ToLower(s)))
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(old[j+1]+1, row[j]+1, old[j]+cost)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Suggest returns the end of a message about an unknown word: the choice that
// was probably meant, or else all of them.
func Suggest(word string, choices []string) string {
	for _, choice := range choices {
		if len(word) > 2 && strings.HasPrefix(choice, word) {
			return DidYouMean(choice, []string{choice})
		}
	}
	if hint := DidYouMean(word, choices); hint != "" || len(choices) == 0 {
		return hint
	}
	return "; use one of " + strings.Join(choices, ", ")
}

// Some lists the first few items, and counts the rest.
func Some(items []string, few int) string {
	if len(items) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
	}
	return strings.Join(items, ", ")
}

// ShellWord returns a word as it has to be typed in a shell.
func ShellWord(word string) string {
	if strings.ContainsAny(word, " \t\n\"'`$\\|&;<>()*?[]{}#~!") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}
