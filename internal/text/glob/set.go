package glob

import (
	"path"
	"strings"
)

// A Set is a list of patterns that have passed [Check]. One that starts with "!" takes
// names away from those before it, and one that ends in a slash stands for all in that folder.
type Set []string

// Has reports whether the set holds a name.
func (s Set) Has(name string) bool {
	has := false
	for _, pattern := range s {
		pattern, isNegated := strings.CutPrefix(pattern, "!")
		if strings.HasSuffix(pattern, "/") {
			pattern += "**"
		}
		if has == isNegated && matcher(path.Clean(strings.TrimPrefix(pattern, "/")))(name) {
			has = !isNegated
		}
	}
	return has
}
