package lint

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/fix"
)

func (g *Group) checkAndFix(ctx context.Context, options Options, fixes *fix.Set) (checkedGroup, error) {
	checked, err := g.check(ctx, options.Jobs, fixes)
	asFound := checked
	for pass := 0; options.Fix && err == nil && pass < fix.MaxPasses && fixes.Apply(checked.Findings); pass++ {
		checked, err = g.check(ctx, options.Jobs, fixes)
	}
	if options.DryRun {
		checked = asFound
	} else if err == nil {
		err = fixes.Write()
	}
	for _, path := range slices.Sorted(maps.Keys(fixes.Skipped)) {
		checked.Faults = append(checked.Faults, engine.Fault{Rule: "--fix", Subject: path, Err: fixes.Skipped[path]})
	}
	return checked, err
}
