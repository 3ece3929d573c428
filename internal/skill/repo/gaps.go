package repo

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// noteGap reports whether the checkout has a gap at a name, and keeps that for [Repo.Notices].
func (r *Repo) noteGap(name string) bool {
	cause := r.checkout.GapAt(filepath.Join(r.tree.Real(), name))
	if cause != "" {
		r.gaps.Store(r.Display(name), cause)
	}
	return cause != ""
}

// Notices tells of the files that rules have passed over since the checkout lacks them, once for each cause.
func (r *Repo) Notices() (notices []string) {
	paths := map[string][]string{}
	for path, cause := range r.gaps.Range {
		paths[cause.(string)] = append(paths[cause.(string)], path.(string))
	}
	for _, cause := range slices.Sorted(maps.Keys(paths)) {
		slices.Sort(paths[cause])
		notices = append(notices, fmt.Sprintf("not checked: %s, since %s", source.Some(paths[cause], 5), cause))
	}
	return notices
}
