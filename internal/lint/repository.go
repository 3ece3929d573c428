package lint

import (
	"context"

	"github.com/skillcheck/skillcheck/internal/lint/repolint"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
)

// lintRepository reports the findings and fixes of the rules on repositories, plugins and files.
// They belong to no one skill, so the first shard speaks for them.
func (r *run) lintRepository(ctx context.Context) error {
	if beyond := r.selected.beyond; beyond.IsEmpty() && len(beyond.Extras()) == 0 || !r.share.ownsRest() {
		return nil
	}
	policies := r.selected.beyond.Policies()
	f := &fixer{run: r, fixes: r.newFixes(policies...), policies: policies}
	var notices []string
	f.check = func(ctx context.Context) (checked, error) {
		options := repolint.Options{Project: f.fixes.Project(), Changes: r.share.changes, Jobs: r.Jobs, InSkill: r.share.liesInSkill}
		found, err := parallel.Await(ctx, func() (repolint.Result, error) { return r.selected.beyond.Check(ctx, options) })
		r.report.Summary.Extent, notices = found.Extent, found.Notices
		return checked{Result: found.Result, silenced: found.Silenced}, err
	}
	checks, err := r.checksOf(ctx, f)
	r.report.Add(checks)
	r.report.Notices = append(r.report.Notices, notices...)
	return err
}
