package lint

import (
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/glob"
)

// stored matches what skillcheck keeps as evidence of what was found or fetched. An edit would falsify it.
var stored = glob.Set{
	"**/" + lockfile.CopiesDir + "/**", "**/" + lockfile.FileName, "**/" + baseline.FileName,
	"**/{__tests__,evals,eval}/**/recordings/**", "**/{run,judge}-history.json", "**/rejected-edits.json",
}

// newFixes returns an empty set that spares those files, and the packs of some policies, in which a rule finds its own words.
func (r *run) newFixes(policies ...*engine.Policy) *fix.Set {
	isPack := map[string]bool{}
	for _, policy := range policies {
		for _, pack := range policy.Packs() {
			if pack.Path != "" {
				isPack[r.cfg.Real(pack.Path)] = true
			}
		}
	}
	fixes := fix.NewSet(r.cfg.Project)
	fixes.Spares = func(shown string) bool {
		file := r.cfg.Real(shown)
		return isPack[file] || stored.Has(strings.TrimPrefix(filepath.ToSlash(file), "/"))
	}
	return fixes
}
