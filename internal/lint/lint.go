// Package lint checks skills and their catalogs against a policy.
package lint

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/fix"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/subset"
)

// Options say what to check.
type Options struct {
	Paths  []string
	Subset subset.Options
	Jobs   int
	// Fix applies the rules' fixes. With DryRun they are only shown.
	Fix, DryRun bool
	// Encoding, if set, is that of the files to fix that do not declare theirs.
	Encoding *fix.Encoding
	// WriteBaseline accepts the findings; NoBaseline accepts none.
	WriteBaseline, NoBaseline bool
}

// Run checks every skill under the paths. After fixing, it reports what is left.
func Run(ctx context.Context, cfg *config.Config, options Options) (*result.Lint, error) {
	all := result.NewLint()
	groups, err := Select(cfg, options.Paths)
	if errors.Is(err, errNoSkills) { // Every format has a summary that says so.
		fault := engine.Fault{Rule: "lint", Subject: cmp.Or(strings.Join(options.Paths, ", "), "."), Err: err}
		all.Add(result.NewChecks(engine.Result{Faults: []engine.Fault{fault}}))
		return all, nil
	} else if err != nil {
		return nil, err
	}
	all.DryRun, all.Changed = options.DryRun, options.Subset.Changed
	if all.Checked, all.Shard, err = narrow(ctx, groups, options.Subset); err != nil {
		return nil, err
	}
	for _, g := range groups {
		if err := g.run(ctx, options, all); err != nil {
			return nil, err
		}
	}
	all.Summarize()
	return all, nil
}

// run adds the group's findings, fixes and use of the baseline to all.
func (g *Group) run(ctx context.Context, options Options, all *result.Lint) error {
	secrets, err := g.ownSecrets()
	if err != nil {
		return err
	}
	fixes := fix.NewSet(g.project)
	checked, err := g.checkAndFix(ctx, options, fixes)
	if err != nil {
		return err
	}
	for _, rule := range checked.silenced {
		all.Silenced[rule]++
	}
	checks := result.NewChecks(checked.Result, secrets)
	if !options.NoBaseline {
		err = g.applyBaseline(&checks, options.WriteBaseline, all)
	}
	all.Add(checks)
	all.Fixes = append(all.Fixes, fixes.Changes(secrets)...)
	return err
}

// ownSecrets returns a redactor for the kinds of credential that the group's packs add.
func (g *Group) ownSecrets() (*redact.Redactor, error) {
	var settings redact.Settings
	if err := g.Policy.DecodeParams("secrets", ".", &settings); err != nil {
		return nil, err
	}
	redactor, err := redact.Additions(settings)
	return redactor, g.Policy.Locate(err)
}
