// Package gather collects the results that report shows: from the files that other
// commands wrote, or else from the project as it stands.
package gather

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/lint/hosts"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Options say what to collect.
type Options struct {
	// Files hold results in JSON. Without any, the project is checked.
	Files  []string
	Strict bool
	// Page adds what only the HTML page shows.
	Page bool
}

// Run returns the report. It writes nothing, and starts no agent.
func Run(ctx context.Context, cfg *config.Config, options Options) (report *result.Report, err error) {
	report = &result.Report{Version: result.Version, Command: "report"}
	if len(options.Files) > 0 {
		report.Results, err = fromFiles(cfg.Project, options.Files)
	} else {
		err = fromProject(ctx, cfg, options, report)
	}
	for _, doc := range report.Results {
		if test, ok := doc.(*result.Test); ok {
			test.Summarize(options.Strict || test.Strict)
		}
	}
	if options.Page {
		report.History = histories(cfg.Project)
	}
	return report, err
}

func fromProject(ctx context.Context, cfg *config.Config, options Options, report *result.Report) error {
	linted, groups, err := lint.RunAndSelect(ctx, cfg)
	if err != nil {
		return err
	}
	report.Results = []result.Document{linted}
	test, err := recorded(ctx, cfg, groups)
	if err != nil {
		return err
	}
	if len(test.Tests)+len(test.Warnings) > 0 {
		report.Results = append(report.Results, test)
	}
	lacksHosts := func(g *lint.Group) bool { return !g.Policy.HasPack("hosts") }
	if options.Page && len(groups) > 0 && !slices.ContainsFunc(groups, lacksHosts) {
		report.Hosts, err = hosts.Run(ctx, cfg, nil)
	}
	return err
}

// recorded checks every case that has a recording or artifacts, and warns of the others. A skill
// whose cases cannot be read gets one that is in error, so that it does not hide the rest.
func recorded(ctx context.Context, cfg *config.Config, groups []*lint.Group) (*result.Test, error) {
	all := &result.Test{Version: result.Version, Command: "test", SkillName: ".", Mode: runner.Offline}
	seen := map[string]bool{}
	for _, group := range groups {
		for _, found := range group.Found {
			s := skill.Open(found)
			if err := addCases(ctx, cfg, s, all, seen); err != nil {
				all.Tests = append(all.Tests, result.Case{
					Name: "its cases", Skill: s.Label(), Path: s.Path, Line: 1, Status: result.StatusErrored, Message: err.Error(),
				})
			}
		}
	}
	return all, ctx.Err()
}

func addCases(ctx context.Context, cfg *config.Config, s *skill.Skill, all *result.Test, seen map[string]bool) error {
	set, err := evalset.For(cfg, s, "")
	if err != nil {
		return err
	}
	own, readErr := set.Cases()
	tested, err := runner.Stored(ctx, cfg, set, own)
	var unrecorded []string
	for _, t := range tested {
		switch {
		case seen[t.Case.Path]: // A plugin's case comes with each of its skills.
		case t.Outcome.Status == result.StatusSkipped:
			unrecorded = append(unrecorded, t.Case.Name)
		default:
			all.Tests = append(all.Tests, t.Outcome)
		}
	}
	for _, t := range tested {
		seen[t.Case.Path] = true
	}
	if unrecorded != nil {
		warning := fmt.Sprintf("%s has no recording of %s, which was not checked", set.Name, source.Some(unrecorded, 5))
		all.Warnings = append(all.Warnings, warning)
	}
	return errors.Join(readErr, err)
}
