package lint

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
)

// checkAndFix returns the findings on the files as it leaves them.
func (g *Group) checkAndFix(ctx context.Context, options Options, fixes *fix.Set) (checkedGroup, error) {
	checked, err := g.check(ctx, options.Jobs, fixes)
	if err == nil && options.Fix {
		checked, err = g.fix(ctx, options, fixes, checked)
	}
	fixes.Withhold(checked.Findings)
	for _, path := range slices.Sorted(maps.Keys(fixes.Skipped)) {
		checked.Faults = append(checked.Faults, engine.Fault{Rule: "--fix", Subject: path, Err: fixes.Skipped[path]})
	}
	return checked, err
}

func (g *Group) fix(ctx context.Context, options Options, fixes *fix.Set, asFound checkedGroup) (left checkedGroup, err error) {
	fixes.Encoding, left = options.Encoding, asFound
	for pass := 0; pass < fix.MaxPasses && fixes.Apply(left.Findings); pass++ {
		if left, err = g.check(ctx, options.Jobs, fixes); err != nil {
			return left, err
		}
	}
	if options.DryRun {
		return asFound, nil
	}
	wroteAll, err := fixes.Write(ctx)
	if wroteAll || err != nil {
		return left, err
	}
	// A file that was not written still has its findings.
	return g.check(ctx, options.Jobs, fixes)
}
