package terms

import "strings"

// Stem returns what the forms of a lower-case word have in common: "validates",
// "validating" and "validation" all give "validat". It strips English endings
// and then cuts the word short, which also serves other inflected languages.
func Stem(word string) string {
	const longest = 7
	if Unspaced(word) {
		return word
	}
	if !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		word = strip(word, 3, "s")
	}
	base := strip(word, 3, "ing", "ed")
	if n := len(base); n < len(word) && n > 3 && base[n-1] == base[n-2] && strings.IndexByte("bgmnprt", base[n-1]) >= 0 {
		base = base[:n-1]
	}
	base = strip(strip(base, 4, "ment", "ion", "er", "or", "ly"), 3, "ie", "e", "y", "i")
	count := 0
	for i := range base {
		count++
		if count > longest {
			return base[:i]
		}
	}
	return base
}

// strip removes the first of the endings that leaves at least shortest bytes.
func strip(word string, shortest int, endings ...string) string {
	for _, ending := range endings {
		if n := len(word) - len(ending); n >= shortest && word[n] == ending[0] && word[n:] == ending {
			return word[:n]
		}
	}
	return word
}
