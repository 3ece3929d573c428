// Package glob vets and matches the file patterns that a stranger may have written.
package glob

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// The limits on a pattern. A match tries each way to read its braces, in turn.
const (
	maxLength   = 4096
	maxReadings = 1000
)

// Check returns an error for a pattern that is malformed or too costly to match.
func Check(pattern string) error {
	switch {
	case len(pattern) > maxLength:
		return fmt.Errorf("a glob may have %d bytes, and this one has %d", maxLength, len(pattern))
	case !doublestar.ValidatePattern(pattern):
		return fmt.Errorf("%q is not a valid glob: close each [ and {", pattern)
	case readings(pattern) > maxReadings:
		return fmt.Errorf("the braces in %q make more than %d patterns of it; use * in place of some", pattern, maxReadings)
	}
	return nil
}

// Prefix returns what stands before the first wildcard or escape of a pattern, which every match starts with.
func Prefix(pattern string) string {
	if i := strings.IndexAny(pattern, `*?[{\`); i >= 0 {
		return pattern[:i]
	}
	return pattern
}

// MayEnter reports whether a pattern could match a name in a folder. It errs on the side of true.
func MayEnter(pattern, folder string) bool {
	prefix := Prefix(pattern)
	isDeepEnough := strings.Contains(pattern, "**") || strings.Count(pattern, "/") > strings.Count(folder, "/")
	return isDeepEnough && (strings.HasPrefix(folder+"/", prefix) || strings.HasPrefix(prefix, folder+"/"))
}

// IsLiteral reports whether a pattern has no wildcard and no escape, and so matches only itself.
func IsLiteral(pattern string) bool { return Prefix(pattern) == pattern }

// readings returns at least the number of patterns that the braces stand for, or a
// number beyond the limit.
func readings(pattern string) int {
	total := 1
	var choices []int // of each open brace
	for i := 0; i < len(pattern) && total <= maxReadings; i++ {
		switch last := len(choices) - 1; {
		case pattern[i] == '\\':
			i++
		case pattern[i] == '[':
			for i++; i < len(pattern) && pattern[i] != ']'; i++ {
				if pattern[i] == '\\' {
					i++
				}
			}
		case pattern[i] == '{':
			choices = append(choices, 1)
		case last < 0:
		case pattern[i] == ',':
			choices[last]++
		case pattern[i] == '}':
			total, choices = total*choices[last], choices[:last]
		}
	}
	return total
}
