// Package repolint is the part of lint that checks repositories, their plugins and their files.
//
// [Select] finds what there is to check, and [Selection.Check] evaluates the rules. Where
// no policy has such a rule, neither lists nor reads a file.
package repolint

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Selection is what some paths hold beyond skills. The zero value holds nothing.
type Selection struct {
	// Notices tell of the rules that match no file.
	Notices []string

	cfg      *config.Config
	listings Listings
	roots    []*root
}

// A root is one repository, and what is to be checked in it.
type root struct {
	dir string
	// paths are the real ones of those that the user named in it.
	paths []string
	// policies are those of the paths and of the configurations below them, which come later.
	policies []*engine.Policy
	// tree holds the files as view has them, which is the project with or without fixes.
	tree    *project.Tree
	view    *project.Project
	targets []target
	// parts are those under the paths and in the plugins around them, with or without a rule.
	parts []target
	// loose are the files beside skills and parts of which a rule may say that a host loses them.
	loose []target
	// faults tell of what may hold further targets and could not be read. They include unlisted.
	faults, unlisted []engine.Fault
	// omissions are all that the tree lacks, and problems tell of those that may hold parts.
	omissions []discover.Omission
	problems  []discover.Problem
	// scripts are the named files that a part which is a target may start.
	scripts []string
}

// Select finds what there is to check under some paths. cfg has been asked to find the skills there.
func Select(ctx context.Context, cfg *config.Config, paths []string, listings Listings) (*Selection, error) {
	s := &Selection{cfg: cfg, listings: listings}
	for _, path := range slices.Concat(paths, cfg.Met()) {
		if err := s.add(path); err != nil {
			return nil, err
		}
	}
	s.roots = slices.DeleteFunc(s.roots, func(r *root) bool { return !slices.ContainsFunc(r.policies, hasRules) })
	for _, r := range s.roots {
		s.list(ctx, r)
		if err := s.findTargets(r); err != nil {
			return nil, err
		}
	}
	return s, ctx.Err()
}

func hasRules(policy *engine.Policy) bool { return slices.ContainsFunc(policy.Rules(), repo.Owns) }

func (s *Selection) add(path string) error {
	policy, err := s.cfg.Policy(path)
	if err != nil {
		return err
	}
	dir, err := s.cfg.Root(path)
	if err != nil && hasOwnRules(policy) {
		return err
	}
	if err != nil { // The built-in rules can do without what lies above the path.
		dir = s.realPath(path)
		if !s.cfg.Project.IsFolder(dir) {
			dir = filepath.Dir(dir)
		}
	}
	r := s.rootAt(dir)
	if r == nil {
		r = &root{dir: dir}
		s.roots = append(s.roots, r)
	}
	if target := s.realPath(path); !r.covers(target) {
		r.paths = append(r.paths, target)
	}
	// A link to a folder may lie in another plugin than that folder.
	if link := s.cfg.Real(path); project.Within(r.dir, link) && !r.covers(link) {
		r.paths = append(r.paths, link)
	}
	if len(r.policies) == 0 && slices.ContainsFunc(policy.Rules(), isOwnOnRepo) {
		outermost, err := s.cfg.Policy(dir) // Its settings count, whichever path is named.
		if err != nil {
			return err
		}
		r.policies = append(r.policies, outermost)
	}
	if !slices.Contains(r.policies, policy) {
		r.policies = append(r.policies, policy)
	}
	return nil
}

func isOwnOnRepo(rule *engine.Rule) bool { return !rule.Builtin && rule.Scope == repo.Scope.Name }

// realPath follows the links to a folder, and those on the way to a file.
func (s *Selection) realPath(path string) string {
	if s.cfg.Project.IsFolder(path) {
		return filepath.Dir(s.cfg.Real(filepath.Join(path, config.FileName)))
	}
	return s.cfg.Real(path)
}

func (s *Selection) rootAt(dir string) *root {
	if i := slices.IndexFunc(s.roots, func(r *root) bool { return r.dir == dir }); i >= 0 {
		return s.roots[i]
	}
	return nil
}

// runID stands for the rule in a fault that is of no one rule.
const runID = "lint"

func unchecked(path string, cause error) engine.Fault {
	return engine.Fault{Rule: runID, Subject: path, Err: cause}
}

// covers reports whether a real path lies under one that the user named.
func (r *root) covers(path string) bool {
	return slices.ContainsFunc(r.paths, func(named string) bool { return project.Within(named, path) })
}

// liesAround reports whether a real folder holds a path that the user named.
func (r *root) liesAround(dir string) bool {
	return slices.ContainsFunc(r.paths, func(named string) bool { return project.Within(dir, named) })
}

// Policies returns those of the repositories.
func (s *Selection) Policies() []*engine.Policy {
	var policies []*engine.Policy
	for _, r := range s.roots {
		policies = append(policies, r.policies...)
	}
	return policies
}

// IsEmpty reports whether there is nothing to check. The extras of an upload do not count.
func (s *Selection) IsEmpty() bool {
	counts := func(t target) bool { return t.kind != anExtra }
	return !slices.ContainsFunc(s.roots, func(r *root) bool { return len(r.faults) > 0 || slices.ContainsFunc(r.targets, counts) })
}

// LiesInPlugin reports whether a path that the user named is a file of a plugin.
func (s *Selection) LiesInPlugin(path string) bool {
	if len(s.roots) == 0 || !s.cfg.Project.IsFile(path) {
		return false
	}
	named := s.realPath(path)
	return slices.ContainsFunc(s.roots, func(r *root) bool {
		return slices.ContainsFunc(r.parts, func(t target) bool {
			return t.part.InPlugin && project.Within(filepath.Join(r.dir, t.part.Root), named)
		})
	})
}

// IsPart reports whether a real path is that of a part which was found.
func (s *Selection) IsPart(path string) bool {
	return slices.ContainsFunc(s.roots, func(r *root) bool {
		return slices.ContainsFunc(r.parts, func(t target) bool { return filepath.Join(r.dir, t.name) == path })
	})
}

// Selects reports whether a path that the user named holds something to check, or lies in a plugin.
func (s *Selection) Selects(path string) bool {
	if s.IsEmpty() {
		return false
	}
	named := s.realPath(path)
	for _, r := range s.roots {
		if slices.Contains(r.scripts, named) {
			return true
		}
		for _, t := range r.targets {
			at := filepath.Join(r.dir, t.name)
			if project.Within(named, at) || t.kind == aPlugin && project.Within(at, named) {
				return true
			}
		}
	}
	return false
}
