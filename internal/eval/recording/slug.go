package recording

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Slug returns a name that every file system accepts. Names that differ in more than
// letter case and separators get different ones.
func Slug(name string) string {
	const longest = 48
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.'
	})
	slug := []rune(strings.Trim(strings.Join(words, "-"), ".-"))
	device := isDevice(string(slug))
	if device {
		slug = []rune(strings.ReplaceAll(string(slug), ".", "-"))
	}
	if len(slug) == 0 || len(slug) > longest || device {
		return strings.TrimPrefix(string(slug[:min(len(slug), longest)])+"-"+shortDigest(name), "-")
	}
	return string(slug)
}

func shortDigest(name string) string {
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%x", sum[:3])
}

// isDevice reports whether Windows reserves a name, as it does whatever extension follows.
func isDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	if len(stem) == 4 && unicode.IsDigit(rune(stem[3])) {
		return stem[:3] == "com" || stem[:3] == "lpt"
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul"}, stem)
}
