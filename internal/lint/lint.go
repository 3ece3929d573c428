// Package lint checks skills and their catalogs against a policy.
package lint

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

var errNoRules = errors.New(`no rule is on; extend a pack such as "recommended", turn a rule on, or exclude the folder`)

// Options say what to check.
type Options struct {
	Paths  []string
	Subset selection.Options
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
	selected, err := selectSkills(ctx, cfg, options.Paths)
	if errors.Is(err, errNoSkills) { // Every format has a summary that says so.
		fault := engine.Fault{Rule: "lint", Subject: cmp.Or(strings.Join(options.Paths, ", "), "."), Err: err}
		all.Add(result.NewChecks(engine.Result{Faults: []engine.Fault{fault}}))
		all.Configurations, all.Notices = cfg.Unobvious(), cfg.Notices()
		return all, nil
	} else if err != nil {
		return nil, err
	}
	all.DryRun, all.Changed = options.DryRun, options.Subset.Changed
	if all.Checked, all.Shard, err = narrow(ctx, cfg, selected.groups, options.Subset); err != nil {
		return nil, err
	}
	all.Add(selected.unchecked())
	for _, g := range selected.groups {
		if err := g.run(ctx, options, cfg.Gate, all); err != nil {
			return nil, err
		}
	}
	result.SortFindings(all.Findings)
	if !options.NoBaseline {
		if err := useBaselines(ctx, cfg, selected, options.WriteBaseline, all); err != nil {
			return nil, err
		}
	}
	for _, g := range selected.groups { // Every clone shares the baseline, so it has no say on these.
		all.Add(result.NewChecks(engine.Result{Findings: g.onCheckout}))
	}
	all.StrayFiles, all.Configurations, all.Notices = selected.strayFiles, cfg.Unobvious(), cfg.Notices()
	all.Summarize()
	return all, nil
}

// unchecked returns a fault for what was asked for and cannot be checked:
// a folder without a skill, and skills for which no rule is on.
func (s *pathContents) unchecked() result.Checks {
	var faults []engine.Fault
	for _, path := range s.emptyFolders {
		faults = append(faults, engine.Fault{Rule: "lint", Subject: path, Err: errEmpty})
	}
	for _, g := range s.groups {
		if slices.ContainsFunc(g.Found, func(found discover.Skill) bool { return config.Lints(g.Policy, found.Path) }) {
			continue
		}
		for _, found := range g.Found {
			faults = append(faults, engine.Fault{Rule: "lint", Subject: found.Path, Err: errNoRules})
		}
	}
	return result.NewChecks(engine.Result{Faults: faults})
}

// run adds the group's findings and fixes to all.
func (g *Group) run(ctx context.Context, options Options, gate *redact.Gate, all *result.Lint) error {
	fixes := fix.NewSet(g.project)
	checked, err := g.checkAndFix(ctx, options, fixes)
	if err != nil {
		return err
	}
	for _, rule := range checked.silenced {
		all.Silenced[rule]++
	}
	for _, finding := range checked.Findings {
		if !strings.EqualFold(path.Base(finding.At.Path), "SKILL.md") { // That has a rule on its encoding.
			g.project.NoteEncoding(finding.At.File())
		}
	}
	checks := result.NewChecks(checked.Result)
	gate.MaskAll(&checks)      // A baseline stores their messages.
	if len(g.neighbours) > 0 { // Each of them has checked the catalogs that they share.
		checks.Findings = result.WithoutRepeats(checks.Findings, all.Findings)
	}
	all.Add(checks)
	g.onCheckout = checked.onCheckout
	all.Fixes = append(all.Fixes, fixes.Changes(gate)...)
	return nil
}
