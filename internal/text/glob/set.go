package glob

import (
	"path"
	"strings"
)

// A Set is a list of patterns that have passed [Check]. One that starts with "!" takes
// names away from those before it, and the name of a folder stands for all that is in it.
type Set []string

// Has reports whether the set holds a name.
func (s Set) Has(name string) bool {
	has := false
	for _, pattern := range s {
		pattern, isNegated := strings.CutPrefix(pattern, "!")
		if strings.HasSuffix(pattern, "/") {
			pattern += "**"
		}
		pattern = path.Clean(strings.TrimPrefix(pattern, "/"))
		if has == isNegated && (strings.HasPrefix(name, pattern+"/") || matcher(pattern)(name)) {
			has = !isNegated
		}
	}
	return has
}
