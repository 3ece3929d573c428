package lint

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// A fixer repeats a check while the fixes of its findings change the files.
type fixer struct {
	run   *run
	fixes *fix.Set
	// policies are those of the check.
	policies []*engine.Policy
	// check evaluates some rules on the files as they are with the fixes.
	check func(context.Context) (checked, error)
}

// checkAndFix returns the findings on the files as it leaves them.
func (f *fixer) checkAndFix(ctx context.Context) (checked, error) {
	found, err := f.check(ctx)
	if err == nil && f.run.Fix {
		found, err = f.fix(ctx, found)
	}
	if err != nil {
		return checked{}, err
	}
	f.fixes.Withhold(found.Findings)
	for _, path := range slices.Sorted(maps.Keys(f.fixes.Skipped)) {
		found.Faults = append(found.Faults, engine.Fault{Rule: "--fix", Subject: path, Err: f.fixes.Skipped[path]})
	}
	return found, nil
}

func (f *fixer) fix(ctx context.Context, asFound checked) (left checked, err error) {
	f.fixes.Encoding = f.run.Encoding
	left = asFound
	for range fix.MaxPasses {
		changed := f.fixes.Apply(left.Findings)
		if !changed {
			break
		}
		left, err = f.check(ctx)
		if err != nil {
			return left, err
		}
	}
	if f.run.DryRun {
		return asFound, nil
	}
	wroteAll, err := f.fixes.Write(ctx)
	if err != nil || wroteAll && !slices.ContainsFunc(f.policies, (*engine.Policy).LintsWithProvider) {
		return left, err
	}
	// A file that was not written still has its findings, and a provider sees only what is saved.
	return f.check(ctx)
}
