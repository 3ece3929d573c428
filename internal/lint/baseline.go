package lint

import (
	"errors"
	"os"
	"path"
	"slices"

	"github.com/skillcheck/skillcheck/internal/baseline"
	"github.com/skillcheck/skillcheck/internal/result"
)

// applyBaseline takes the accepted findings out of checks, after accepting them all if asked to.
func (g *Group) applyBaseline(checks *result.Checks, write bool, all *result.Lint) error {
	report := &all.Baseline
	b, err := baseline.Read(g.home, g.homeDir)
	if err != nil {
		return err
	}
	acceptable := func(id string) bool {
		rule := g.Policy.Rule(id)
		return rule == nil || rule.LockedBy == ""
	}
	lookedFor := func(entry result.Accepted) bool {
		return !slices.ContainsFunc(checks.Faults, func(f result.Fault) bool { return f.Rule == entry.Rule }) && g.lookedFor(entry)
	}
	if write {
		if len(checks.Faults) > 0 {
			return nil // The faults are reported, and an incomplete baseline is not written.
		}
		if err := b.Accept(checks.Findings, acceptable, lookedFor); err != nil {
			return err
		}
		report.Written = append(report.Written, b.Path)
	}
	fresh, accepted, unneeded := b.Filter(checks.Findings, acceptable, lookedFor)
	checks.Findings = fresh
	report.Accepted += len(accepted)
	for _, f := range accepted {
		all.Silenced[f.Rule]++
	}
	report.Unneeded = append(report.Unneeded, unneeded...)
	return nil
}

// lookedFor reports whether this run would have found an entry's finding if it were still there.
func (g *Group) lookedFor(entry result.Accepted) bool {
	if dir := g.skillAt(entry.Path); dir != noShard {
		return g.owns(dir) && g.ranFully(entry.Rule, g.project.Abs(path.Join(dir, "..")))
	}
	_, err := os.Lstat(g.project.Abs(entry.Path))
	if gone := errors.Is(err, os.ErrNotExist); gone {
		return g.owns(firstShard) && g.searched(entry.Path)
	}
	return g.whole && g.searched(entry.Path) && g.ranFully(entry.Rule, entry.Path)
}
