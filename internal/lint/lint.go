// Package lint checks skills and their catalogs against a policy.
//
// A run has five steps, which [Run] takes in order:
//
//   - select.go finds what the named paths hold, and sorts it into a [Group] for each policy.
//   - share.go narrows that to what a change can affect (affected.go, reach.go) and to one shard.
//   - check.go evaluates a group's rules, and gather.go lets comments silence findings.
//   - fix.go checks again and again while fixes change the files.
//   - baseline.go takes out what is accepted, and asks survey.go what no longer needs to be.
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
)

// Options say what to check.
type Options struct {
	// Paths are the files and folders that the user named. With none, it is the working directory.
	Paths []string
	// Subset narrows the run to what changed, or to one shard.
	Subset selection.Options
	// Jobs is how many subjects are checked at once, or 0 for one per processor. It changes no result.
	Jobs int
	// Fix applies the rules' fixes. With DryRun they are only shown.
	Fix, DryRun bool
	// Encoding, if set, is that of the files to fix that do not declare theirs.
	Encoding *fix.Encoding
	// WriteBaseline accepts the findings; NoBaseline accepts none.
	WriteBaseline, NoBaseline bool
}

// A run is what the steps of one call of [Run] have in common.
type run struct {
	Options
	cfg      *config.Config
	selected *selected
	share    *share

	report *result.Lint
	// onCheckout holds the findings on what this checkout lacks. They join the
	// report last, since every clone shares the baseline and so it has no say on them.
	onCheckout []engine.Result
}

// Run checks every skill under the paths. After fixing, it reports what is left.
func Run(ctx context.Context, cfg *config.Config, options Options) (*result.Lint, error) {
	r := &run{Options: options, cfg: cfg, report: result.NewLint()}
	err := r.perform(ctx)
	if errors.Is(err, errNoSkills) { // Every format has a summary that says so.
		r.addFaults(unchecked(cmp.Or(strings.Join(options.Paths, ", "), "."), err))
	} else if err != nil {
		return nil, err
	}
	r.report.Configurations = cfg.Unobvious()
	r.report.Notices = cfg.Notices()
	return r.report, nil
}

func (r *run) perform(ctx context.Context) (err error) {
	r.selected, err = selectUnder(ctx, r.cfg, r.Paths)
	if err != nil {
		return err
	}
	r.share, err = narrow(ctx, r.selected, r.Subset)
	if err != nil {
		return err
	}
	r.describe()
	for _, g := range r.selected.groups {
		if err := r.lintGroup(ctx, g); err != nil {
			return err
		}
	}
	result.SortFindings(r.report.Findings)
	if err := r.useBaselines(ctx); err != nil {
		return err
	}
	for _, lacking := range r.onCheckout {
		r.report.Add(result.NewChecks(lacking))
	}
	r.report.Summarize()
	return nil
}

// describe reports what the run covers, and what was asked for and cannot be checked.
func (r *run) describe() {
	r.report.DryRun = r.DryRun
	r.report.Changed = r.Subset.Changed
	r.report.Checked = r.share.files
	r.report.Shard = r.share.shard
	r.report.StrayFiles = r.selected.strayFiles
	r.addFaults(r.selected.uncheckable()...)
}

// lintGroup reports a group's findings and fixes.
func (r *run) lintGroup(ctx context.Context, g *Group) error {
	c := &checker{run: r, group: g, fixes: fix.NewSet(r.cfg.Project)}
	checked, err := c.checkAndFix(ctx)
	if err != nil {
		return err
	}
	for _, rule := range checked.silenced {
		r.report.Silenced[rule]++
	}
	for _, finding := range checked.Findings {
		if !strings.EqualFold(path.Base(finding.At.Path), "SKILL.md") { // That has a rule on its encoding.
			r.cfg.Project.NoteEncoding(finding.At.File())
		}
	}
	checks := result.NewChecks(checked.Result)
	r.maskTexts(checks.Findings)
	if len(g.neighbours) > 0 { // Each of them has checked the catalogs that they share.
		checks.Findings = result.WithoutRepeats(checks.Findings, r.report.Findings)
	}
	r.report.Add(checks)
	r.report.Fixes = append(r.report.Fixes, c.fixes.Changes(r.cfg.Gate)...)
	r.onCheckout = append(r.onCheckout, engine.Result{Findings: checked.onCheckout})
	return nil
}

// maskTexts masks what the findings say, since a baseline stores their messages. Their rules and
// paths stay until they are printed, so that a baseline knows them whatever the environment holds.
func (r *run) maskTexts(findings []result.Finding) {
	plain := slices.Clone(findings)
	r.cfg.Gate.MaskAll(&findings)
	for i := range findings {
		findings[i].Rule = plain[i].Rule
		findings[i].Path = plain[i].Path
	}
}

func (r *run) addFaults(faults ...engine.Fault) {
	r.report.Add(result.NewChecks(engine.Result{Faults: faults}))
}
