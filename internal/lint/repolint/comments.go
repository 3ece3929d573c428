package repolint

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
)

// silence applies the comments in the files that were checked or have a finding.
func (s *Selection) silence(ctx context.Context, all *Result, verdicts []*verdict, o Options) error {
	comments := map[string][]*suppress.Suppression{}
	for _, v := range verdicts {
		if v.isFile() {
			comments[v.path] = v.comments
		}
	}
	findings := map[string][]engine.Finding{}
	for _, f := range all.Findings {
		if _, isRead := comments[f.At.Path]; !isRead {
			comments[f.At.Path] = s.commentsAt(f.At, o)
		}
		findings[f.At.Path] = append(findings[f.At.Path], f)
	}
	all.Findings = nil
	for _, path := range slices.Sorted(maps.Keys(comments)) {
		inFile := engine.Result{Findings: findings[path], Faults: slices.Clip(all.Faults)}
		if len(comments[path]) > 0 {
			silenced, err := s.apply(ctx, path, comments[path], &inFile, o)
			if err != nil {
				return err
			}
			all.Silenced = append(all.Silenced, silenced...)
		}
		all.Findings = append(all.Findings, inFile.Findings...)
		all.Faults = inFile.Faults
	}
	return ctx.Err()
}

// commentsAt returns the comments in the file of a finding. A folder has none, and nor has a file that git ignores.
func (s *Selection) commentsAt(at engine.Span, o Options) []*suppress.Suppression {
	if at.File() != nil {
		return suppress.Read(at.File())
	}
	for _, r := range s.roots {
		file, err := o.Project.Naming(r.dir).ReadFile(at.Path)
		if err == nil && s.cfg.Admitter(r.policies...)(file) == nil {
			return suppress.Read(file)
		}
	}
	return nil
}

// apply takes out of a file's findings those that its comments silence, and adds those on the comments.
func (s *Selection) apply(ctx context.Context, path string, comments []*suppress.Suppression, inFile *engine.Result, o Options,
) (silenced []string, err error) {
	policy, err := s.cfg.Policy(path)
	if err != nil {
		return nil, err
	}
	comments = slices.DeleteFunc(comments, func(c *suppress.Suppression) bool {
		rule := policy.Rule(c.Rule)
		return !repo.Owns(rule) && (rule != nil || o.InSkill(path))
	})
	ranFully := func(id string) bool {
		if rule := policy.Rule(id); rule != nil {
			isWhole := o.Changes == nil && !slices.ContainsFunc(inFile.Faults, isOfRun)
			return isWhole && s.RunsFully(policy, rule, path)
		}
		return !s.cfg.MayHaveLeftOut(policy, id)
	}
	return suppress.Apply(ctx, policy, comments, inFile, ranFully), nil
}

// isOfRun reports whether a fault kept every rule from something.
func isOfRun(fault engine.Fault) bool { return fault.Rule == runID }

// RunsFully reports whether a check without --changed gives a rule every chance to report at a path.
func (s *Selection) RunsFully(policy *engine.Policy, rule *engine.Rule, path string) bool {
	severity, _ := policy.Severity(rule, path)
	if severity == engine.Off || rule.Waived || repo.IsOnChange(policy, rule) {
		return false
	}
	if len(s.roots) == 0 {
		return false
	}
	dir, _ := s.cfg.Root(path) // With an error, there is no such root.
	r := s.rootAt(dir)
	return r != nil && len(r.faults) == 0 && r.covers(r.dir)
}
