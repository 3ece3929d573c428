package lint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

var (
	errNoSkills = errors.New("0 skills checked")
	errEmpty    = errors.New("no SKILL.md is there, apart from any that is excluded or ignored by git")
)

// pathContents is what some paths hold.
type pathContents struct {
	groups []*Group
	// emptyFolders and strayFiles are the named paths that select no skill. A hook
	// passes whichever files changed, so only a folder is a mistake.
	emptyFolders, strayFiles []string
}

// Select finds the skills under the paths, or under the working directory, each
// once and with its own policy. A folder that holds none is an error.
func Select(ctx context.Context, cfg *config.Config, paths []string) ([]*Group, error) {
	s, err := selectSkills(ctx, cfg, paths)
	if err != nil {
		return nil, err
	} else if len(s.emptyFolders) > 0 {
		return nil, fmt.Errorf("%s: %w", strings.Join(s.emptyFolders, ", "), errEmpty)
	}
	return slices.DeleteFunc(s.groups, func(g *Group) bool { return len(g.Found)+len(g.Problems) == 0 }), nil
}

func selectSkills(ctx context.Context, cfg *config.Config, paths []string) (*pathContents, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	s := &pathContents{}
	for _, path := range paths {
		if _, err := s.groupAt(cfg, path, paths); err != nil {
			return nil, err
		}
	}
	skills, problems, err := cfg.Find(ctx, paths)
	if err != nil {
		return nil, err
	} else if len(skills) == 0 {
		return nil, nothingFound(paths, problems)
	}
	for _, found := range skills {
		g, err := s.groupAt(cfg, found.Dir, paths)
		if err != nil {
			return nil, err
		}
		g.Found = append(g.Found, found)
	}
	for _, problem := range problems {
		g, err := s.groupAt(cfg, filepath.Dir(problem.Path), paths)
		if err != nil {
			return nil, err
		}
		g.Problems = append(g.Problems, problem)
	}
	for _, g := range s.groups {
		g.invite(s.groups)
		for _, found := range slices.Concat(g.Found, g.guests) {
			if err := cfg.Admit(g.Policy, found); err != nil {
				return nil, err
			}
		}
	}
	s.noteEmpty(cfg, paths, skills)
	return s, nil
}

// groupAt returns the group for the policy of a path, and starts it if need be.
func (s *pathContents) groupAt(cfg *config.Config, path string, named []string) (*Group, error) {
	policy, err := cfg.Policy(path)
	if err != nil {
		return nil, err
	}
	if g := s.groupOf(policy); g != nil {
		return g, nil
	}
	g := &Group{Policy: policy, project: cfg.Project, paths: named, replaced: cfg.Replaced()}
	s.groups = append(s.groups, g)
	return g, nil
}

func (s *pathContents) groupOf(policy *engine.Policy) *Group {
	if i := slices.IndexFunc(s.groups, func(g *Group) bool { return g.Policy == policy }); i >= 0 {
		return s.groups[i]
	}
	return nil
}

// noteEmpty lists the paths that neither hold a skill nor lie in one.
func (s *pathContents) noteEmpty(cfg *config.Config, paths []string, skills []discover.Skill) {
	isSkill, holdsSkill := map[string]bool{}, map[string]bool{}
	for _, found := range skills {
		for _, place := range append(slices.Clip(found.Places), found.Files.Real()) {
			isSkill[place] = true
			for dir := place; !holdsSkill[dir]; dir = filepath.Dir(dir) {
				holdsSkill[dir] = true
			}
		}
	}
	selects := func(path string) bool {
		for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if isSkill[dir] {
				return true
			}
		}
		return holdsSkill[path]
	}
	for _, path := range paths {
		abs := cfg.Project.Abs(path)
		if target, err := project.RealPath(abs); selects(abs) || err == nil && selects(target) {
			continue
		}
		if info, err := os.Stat(abs); err == nil && info.IsDir() {
			s.emptyFolders = append(s.emptyFolders, path)
		} else {
			s.strayFiles = append(s.strayFiles, path)
		}
	}
}

func nothingFound(paths []string, problems []discover.Problem) error {
	var reasons strings.Builder
	for _, problem := range problems {
		fmt.Fprintf(&reasons, "\n  %s: %s", problem.Path, problem.Message)
	}
	return fmt.Errorf("%w: no SKILL.md under %s, apart from any that is excluded or ignored by git%s",
		errNoSkills, strings.Join(paths, ", "), reasons.String())
}
