// Package lint checks skills, their catalogs and the repository around them against a policy.
//
// A run has five steps, which [Run] takes in order, for the project and for each archive (sources.go):
//
//   - select.go finds what the named paths hold, and sorts it into a [Group] for each policy.
//   - share.go narrows that to what a change can affect (affected.go, reach.go) and to one shard.
//   - check.go evaluates a group's rules, and gather.go lets comments silence findings.
//     repository.go does the same beyond skills, and syntax.go reports the files that do not parse.
//   - fix.go checks again and again while fixes change the files.
//   - baseline.go takes out what is accepted, and asks survey.go what no longer needs to be.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/lint/repolint"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// Options say what to check.
type Options struct {
	// Paths are the files and folders that the user named. With none, it is the working directory.
	Paths []string
	// SkillsOnly leaves out the rules on repositories, plugins and files.
	SkillsOnly bool
	// Apart leaves out the rules on catalogs, so that the time for a skill does not grow with those beside it.
	Apart bool
	// MayBeEmpty makes it no fault that a path holds nothing to check.
	MayBeEmpty bool
	// Listings, if set, spare a later run on one file the walk through its plugin.
	Listings repolint.Listings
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
	// Untracked are the absolute paths of the files and folders that --tracked hides from the run.
	Untracked []string

	// partsOnly selects, beyond skills, every part and nothing else.
	partsOnly bool
}

// A run is what the steps of one call of [Run] have in common.
type run struct {
	Options
	cfg      *config.Config
	selected *selected
	share    *share

	report *result.Lint
	// unacceptable holds the findings that join the report last, since the baseline has no say on
	// them: those on files that do not parse, and on what this checkout lacks and another may have.
	unacceptable []engine.Result
	// unparsed tells, for each file that did not parse, whether it has an error. halted holds the rules that met one.
	unparsed, halted map[string]bool
}

// Run checks every skill under the paths, of which some may be archives. After fixing, it reports what is left.
func Run(ctx context.Context, cfg *config.Config, options Options) (*result.Lint, error) {
	all := result.NewLint()
	for source, err := range Sources(ctx, cfg, options.Paths) {
		if err == nil && source.Config.Project.IsUpload() {
			err = options.checkForUpload(source.Paths)
		}
		if err != nil {
			return nil, err
		}
		options.Paths = source.Paths
		r, err := complete(ctx, source.Config, options)
		if err != nil {
			return nil, err
		}
		r.report.Notices = append(r.report.Notices, source.Notices()...)
		if source.Config == cfg {
			all = r.report
		} else {
			for i := range r.report.Findings {
				r.report.Findings[i].Fixable = false // No fix can be written into an archive.
			}
			all.Join(r.report)
		}
	}
	all.Configurations = cfg.Unobvious()
	return all, nil
}

// leavesOut reports whether a rule, which may be nil, is one that Apart leaves out.
func (o Options) leavesOut(rule *engine.Rule) bool {
	return o.Apart && rule != nil && rule.Scope == skill.CatalogScope.Name
}

// checkForUpload refuses what cannot be done with an archive.
func (o Options) checkForUpload(paths []string) error {
	if o.Fix || o.WriteBaseline || o.Subset != (selection.Options{}) {
		const advice = "%s is read in memory, so --fix, --write-baseline, --changed and --shard do not apply; unpack it first"
		return fmt.Errorf(advice, strings.Join(paths, ", "))
	}
	return nil
}

// RunAndSelect is [Run] and [Select] for the working directory, with one search.
func RunAndSelect(ctx context.Context, cfg *config.Config) (*result.Lint, []*Group, error) {
	r, err := complete(ctx, cfg, Options{})
	if err != nil {
		return nil, nil, err
	}
	if r.selected == nil {
		return r.report, nil, nil
	}
	return r.report, r.selected.groupsInUse(), nil
}

func complete(ctx context.Context, cfg *config.Config, options Options) (*run, error) {
	r := &run{Options: options, cfg: cfg, report: result.NewLint(), unparsed: map[string]bool{}, halted: map[string]bool{}}
	err := r.perform(ctx)
	switch {
	case err != nil && !errors.Is(err, errNoSkills):
		return nil, err
	case err != nil && !options.MayBeEmpty: // Every format has a summary that says so.
		r.addFaults(unchecked(cmp.Or(strings.Join(options.Paths, ", "), "."), err))
	}
	r.report.Configurations = cfg.Unobvious()
	r.report.Notices = append(cfg.Notices(), r.report.Notices...)
	return r, nil
}

func (r *run) perform(ctx context.Context) (err error) {
	r.selected, err = selectUnder(ctx, r.cfg, r.Options)
	if err != nil {
		return err
	}
	if err := r.checkWaived(); err != nil {
		return err
	}
	r.share, err = narrow(ctx, r.selected, r.Subset, r.NoBaseline)
	if err != nil {
		return err
	}
	r.describe()
	if err := r.lintRepository(ctx); err != nil { // Its fixes may change a skill, so it goes first.
		return err
	}
	for _, g := range r.selected.groups {
		if err := r.lintGroup(ctx, g); err != nil {
			return err
		}
	}
	result.SortFindings(r.report.Findings)
	if err := r.useBaselines(ctx); err != nil {
		return err
	}
	for _, found := range r.unacceptable {
		r.report.Add(result.NewChecks(found))
	}
	r.report.Summarize()
	return nil
}

// describe reports what the run covers, and what was asked for and cannot be checked.
func (r *run) describe() {
	r.report.DryRun = r.DryRun
	r.report.Changed = r.Subset.Changed
	r.report.Notices = r.selected.beyond.Notices
	r.report.Waived = r.cfg.Waived()
	r.report.Checked = r.share.files
	r.report.Shard = r.share.shard
	r.report.StrayFiles, r.report.OtherFiles = r.selected.strayFiles, r.selected.beyond.Extras()
	for _, path := range r.Untracked {
		if r.selected.covers(path) {
			r.report.Untracked = append(r.report.Untracked, r.cfg.Project.Display(path))
		}
	}
	r.report.Notices = append(r.report.Notices, r.selected.idleConfigurations()...)
	asksProvider := func(g *Group) bool { return g.Policy.LintsWithProvider() }
	if len(r.report.Untracked) > 0 && slices.ContainsFunc(r.selected.groups, asksProvider) {
		r.report.Notices = append(r.report.Notices, "--tracked hides nothing from a provider that looks at the disk itself")
	}
	r.addFaults(r.selected.uncheckable()...)
}

// lintGroup reports a group's findings and fixes.
func (r *run) lintGroup(ctx context.Context, g *Group) error {
	c := &checker{run: r, group: g, fixes: r.newFixes(g.Policy)}
	checks, err := r.checksOf(ctx, &fixer{run: r, fixes: c.fixes, check: c.check, policies: []*engine.Policy{g.Policy}})
	if len(g.neighbours) > 0 { // Each of them has checked the catalogs that they share.
		checks.Findings = result.WithoutRepeats(checks.Findings, r.report.Findings)
	}
	r.report.Add(checks)
	return err
}

// checksOf returns the findings and faults that a fixer leaves, and reports the rest of what it did.
func (r *run) checksOf(ctx context.Context, f *fixer) (result.Checks, error) {
	checked, err := f.checkAndFix(ctx)
	if err != nil {
		return result.Checks{}, err
	}
	checked.Faults = r.withoutMistakes(ctx, checked.Faults)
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
	r.report.Fixes = append(r.report.Fixes, f.fixes.Changes(r.cfg.Gate)...)
	r.unacceptable = append(r.unacceptable, engine.Result{Findings: checked.onCheckout})
	return checks, nil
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
