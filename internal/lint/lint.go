// Package lint checks skills and their catalogs against a policy.
package lint

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/fix"
	"github.com/skillcheck/skillcheck/internal/parallel"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// Options say what to check.
type Options struct {
	Paths []string
	Jobs  int
	// Fix applies the rules' fixes. With DryRun they are only shown.
	Fix, DryRun bool
}

// Run checks every skill under the paths. After fixing, it reports what is left.
func Run(ctx context.Context, cfg *config.Config, options Options) (*result.Lint, error) {
	groups, err := Select(cfg, options.Paths)
	if err != nil {
		return nil, err
	}
	secrets, err := ownSecrets(groups)
	if err != nil {
		return nil, err
	}
	fixes := fix.NewSet(cfg.Project)
	checked, err := checkGroups(ctx, groups, options.Jobs, fixes)
	asFound := checked
	for pass := 0; options.Fix && err == nil && pass < fix.MaxPasses && fixes.Apply(checked.Findings); pass++ {
		checked, err = checkGroups(ctx, groups, options.Jobs, fixes)
	}
	if options.DryRun {
		checked = asFound
	} else if err == nil {
		err = fixes.Write()
	}
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(fixes.Skipped)) {
		checked.Faults = append(checked.Faults, engine.Fault{Rule: "--fix", Subject: path, Err: fixes.Skipped[path]})
	}

	skills := 0
	for _, g := range groups {
		skills += len(g.Found)
	}
	lint := result.NewLint(skills, result.NewChecks(checked, secrets...))
	lint.Fixes, lint.DryRun = fixes.Changes(secrets...), options.DryRun
	return lint, nil
}

// ownSecrets returns the kinds of secret that the policies add to the built-in ones.
func ownSecrets(groups []*Group) ([]*redact.Redactor, error) {
	var secrets []*redact.Redactor
	for _, g := range groups {
		var settings redact.Settings
		if err := g.Policy.DecodeParams("secrets", ".", &settings); err != nil {
			return nil, err
		}
		own, err := redact.Additions(settings)
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, own)
	}
	return secrets, nil
}

func checkGroups(ctx context.Context, groups []*Group, jobs int, fixes *fix.Set) (all engine.Result, err error) {
	for _, g := range groups {
		skills, catalogs, err := g.Open(ctx, jobs, func(found discover.Skill) *skill.Skill {
			return skill.OpenFrom(found, fixes.Over(found.Files))
		})
		if err != nil {
			return all, err
		}
		checked, err := Check(ctx, g.Policy, skills, catalogs, jobs)
		if err != nil {
			return all, err
		}
		all.Add(checked)
	}
	return all, nil
}

// Check evaluates the rules on skills, and then those on catalogs. The order of
// the result does not depend on jobs.
func Check(ctx context.Context, policy *engine.Policy, skills []*skill.Skill, catalogs []*skill.Catalog, jobs int) (all engine.Result, err error) {
	for _, s := range skills {
		if err := policy.Prepare(ctx, skill.Scope.Name, s.Path); err != nil {
			return all, err
		}
	}
	for _, c := range catalogs {
		if err := policy.Prepare(ctx, skill.CatalogScope.Name, c.Path); err != nil {
			return all, err
		}
	}

	// Through its catalog, a rule on one skill can be reading any other.
	shared := policy.Reads(skill.Scope.Name, "catalog")
	ofSkills, err := parallel.Map(ctx, jobs, skills, func(s *skill.Skill) engine.Result {
		if !shared {
			defer s.Release()
		}
		return policy.Check(ctx, s.Subject())
	})
	if err != nil {
		return all, err
	}
	ofCatalogs, err := parallel.Map(ctx, jobs, catalogs, func(c *skill.Catalog) engine.Result { return policy.Check(ctx, c.Subject()) })
	for _, checked := range slices.Concat(ofSkills, ofCatalogs) {
		all.Add(checked)
	}
	return all, err
}
