package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Filter returns the names that match a pattern which has passed [Check]. A
// final "/**" matches what lies in a folder, and not a file of the folder's name.
func Filter(pattern string, names []string) []string {
	matches := matcher(pattern)
	var matching []string
	for _, name := range names {
		if matches(name) {
			matching = append(matching, name)
		}
	}
	return matching
}

var insideAlternatives = strings.NewReplacer("/**,", "/**/*,", "/**}", "/**/*}")

// matcher has a short cut for the commonest globs, "**/*" and "**/*.ext".
func matcher(pattern string) func(name string) bool {
	if suffix, ok := strings.CutPrefix(pattern, "**/*"); ok && !strings.ContainsAny(suffix, `*?[{\/`) {
		return func(name string) bool { return strings.HasSuffix(name, suffix) }
	}
	if strings.HasSuffix(pattern, "/**") {
		pattern += "/*"
	}
	if strings.HasSuffix(pattern, "}") {
		pattern = insideAlternatives.Replace(pattern)
	}
	return func(name string) bool { return doublestar.MatchUnvalidated(pattern, name) }
}
