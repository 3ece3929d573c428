package lint

import (
	"path/filepath"
	"slices"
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
	var packs []string
	for _, policy := range policies {
		for _, pack := range policy.Packs() {
			packs = append(packs, pack.Path)
		}
	}
	fixes := fix.NewSet(r.cfg.Project)
	fixes.Spares = func(shown string) bool {
		isPack := func(pack string) bool { return pack != "" && r.cfg.Real(pack) == r.cfg.Real(shown) }
		return stored.Has(strings.TrimPrefix(filepath.ToSlash(r.cfg.Real(shown)), "/")) || slices.ContainsFunc(packs, isPack)
	}
	return fixes
}
