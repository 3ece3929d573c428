// Package gather collects the results that report shows: from the files that other
// commands wrote, or else from the project as it stands.
package gather

import (
	"context"
	"errors"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/lint/hosts"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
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
	linted, err := lint.Run(ctx, cfg, lint.Options{})
	if err != nil {
		return err
	}
	report.Results = []result.Document{linted}
	groups, err := lint.Select(ctx, cfg, nil)
	if err != nil {
		return err
	}
	test, err := recorded(ctx, cfg, groups)
	if err != nil {
		return err
	}
	if len(test.Tests) > 0 {
		report.Results = append(report.Results, test)
	}
	lacksHosts := func(g *lint.Group) bool {
		return !slices.ContainsFunc(g.Policy.Packs(), func(p engine.PackInfo) bool { return p.Name == "hosts" })
	}
	if options.Page && !slices.ContainsFunc(groups, lacksHosts) {
		report.Hosts, err = hosts.Run(ctx, cfg, nil)
	}
	return err
}

// recorded checks every case that has a recording. A skill whose cases cannot be
// read gets one that is in error, so that it does not hide the others.
func recorded(ctx context.Context, cfg *config.Config, groups []*lint.Group) (*result.Test, error) {
	all := &result.Test{Version: result.Version, Command: "test", SkillName: ".", Mode: runner.Offline}
	var skills []discover.Skill
	for _, group := range groups {
		skills = append(skills, group.Found...)
	}
	for _, found := range skills {
		s := skill.Open(found)
		own, err := cases.Find(cfg.Project, s.Dir, evalset.DefaultDir(s.Folder))
		if len(own) > 0 {
			test, testErr := runner.Recorded(ctx, cfg, s, own)
			if err = errors.Join(err, testErr); testErr == nil {
				addTest(all, test)
			}
		}
		if err != nil {
			all.Tests = append(all.Tests, result.Case{
				Name: "its cases", Skill: s.Label(), Path: s.Path, Line: 1, Status: result.StatusErrored, Message: err.Error(),
			})
		}
	}
	return all, ctx.Err()
}
