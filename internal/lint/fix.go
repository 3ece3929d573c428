package lint

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
)

// checkAndFix returns the findings on the files as it leaves them.
func (c *checker) checkAndFix(ctx context.Context) (checked, error) {
	found, err := c.check(ctx)
	if err == nil && c.run.Fix {
		found, err = c.fix(ctx, found)
	}
	if err != nil {
		return checked{}, err
	}
	c.fixes.Withhold(found.Findings)
	for _, path := range slices.Sorted(maps.Keys(c.fixes.Skipped)) {
		found.Faults = append(found.Faults, engine.Fault{Rule: "--fix", Subject: path, Err: c.fixes.Skipped[path]})
	}
	return found, nil
}

func (c *checker) fix(ctx context.Context, asFound checked) (left checked, err error) {
	c.fixes.Encoding = c.run.Encoding
	left = asFound
	for range fix.MaxPasses {
		changed := c.fixes.Apply(left.Findings)
		if !changed {
			break
		}
		left, err = c.check(ctx)
		if err != nil {
			return left, err
		}
	}
	if c.run.DryRun {
		return asFound, nil
	}
	wroteAll, err := c.fixes.Write(ctx)
	if wroteAll || err != nil {
		return left, err
	}
	// A file that was not written still has its findings.
	return c.check(ctx)
}
