package lint

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/repolint"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
)

var (
	errNoSkills = errors.New("0 skills checked")
	errEmpty    = errors.New("no SKILL.md is there, apart from any that is excluded or ignored by git")
)

// selected is what some paths hold.
type selected struct {
	cfg *config.Config
	// paths are as the user named them.
	paths  []string
	groups []*Group
	// beyond is what the rules on repositories, plugins and files check there.
	beyond *repolint.Selection
	// emptyFolders and strayFiles are the named paths that select no skill. A hook
	// passes whichever files changed, so only a folder is a mistake.
	emptyFolders, strayFiles []string
}

// Select finds the skills and the parts under the paths, or under the working directory, each
// once and with its own policy. A folder that holds neither is an error.
func Select(ctx context.Context, cfg *config.Config, paths []string) ([]*Group, *repolint.Selection, error) {
	s, err := selectUnder(ctx, cfg, Options{Paths: paths, partsOnly: true})
	if err != nil {
		return nil, nil, err
	}
	if len(s.emptyFolders) > 0 {
		return nil, nil, fmt.Errorf("%s: %w", strings.Join(s.emptyFolders, ", "), errEmpty)
	}
	for _, file := range s.strayFiles {
		s.beyond.Notices = append(s.beyond.Notices, file+" is in no checked skill")
	}
	return s.groupsInUse(), s.beyond, nil
}

// idleConfigurations tells of each configuration in a folder within a skill, whose rules it cannot change.
func (s *selected) idleConfigurations() (notices []string) {
	for _, g := range s.groups {
		for _, found := range g.Found {
			for _, name := range found.Files.Names() {
				if config.IsFile(name) && strings.Contains(name, "/") && !strings.HasPrefix(name, "__tests__/") {
					file := path.Join(path.Dir(found.Path), name)
					notices = append(notices, file+" does not apply to the rules on its skill; use a [path] table above the skill")
				}
			}
		}
	}
	return notices
}

func (s *selected) groupsInUse() []*Group {
	return slices.DeleteFunc(slices.Clone(s.groups), func(g *Group) bool { return len(g.Found)+len(g.Problems) == 0 })
}

func selectUnder(ctx context.Context, cfg *config.Config, options Options) (*selected, error) {
	paths := options.Paths
	if len(paths) == 0 {
		paths = []string{"."}
	}
	defer cfg.Project.RememberFolders()()
	s := &selected{cfg: cfg, paths: paths, beyond: &repolint.Selection{}}
	for _, path := range paths {
		if _, err := s.groupAt(path); err != nil {
			return nil, err
		}
	}
	skills, problems, err := cfg.Find(ctx, paths)
	if err != nil {
		return nil, err
	}
	if !options.SkillsOnly {
		s.beyond, err = repolint.Select(ctx, cfg, paths, options.Listings)
		if err != nil {
			return nil, err
		}
	}
	if options.partsOnly {
		s.beyond.KeepParts()
	}
	problems = withFurther(problems, s.beyond.Problems())
	if len(skills) == 0 && s.beyond.IsEmpty() && !slices.ContainsFunc(paths, s.beyond.LiesInPlugin) {
		return nil, nothingFound(paths, problems, s.beyond.Notices)
	}
	if err := s.sortIntoGroups(skills, problems); err != nil {
		return nil, err
	}
	for _, g := range s.groups {
		g.invite(s.groups)
		for _, found := range slices.Concat(g.Found, g.guests) {
			if err := cfg.Admit(g.Policy, found); err != nil {
				return nil, err
			}
		}
		if options.Apart && !g.readsAcrossSkills() {
			continue
		}
		g.siblings, err = s.siblingsOf(ctx, g)
		if err != nil {
			return nil, err
		}
	}
	if !options.MayBeEmpty {
		s.noteEmpty(skills)
	}
	return s, nil
}

// withFurther adds to some problems those of others that are at no place of theirs.
func withFurther(problems, others []discover.Problem) []discover.Problem {
	isKnown := map[string]bool{}
	for _, problem := range problems {
		isKnown[problem.Path] = true
	}
	return append(problems, slices.DeleteFunc(others, func(other discover.Problem) bool { return isKnown[other.Path] })...)
}

func (s *selected) sortIntoGroups(skills []discover.Skill, problems []discover.Problem) error {
	for _, found := range skills {
		g, err := s.groupAt(found.Dir)
		if err != nil {
			return err
		}
		g.Found = append(g.Found, found)
	}
	for _, problem := range problems {
		g, err := s.groupAt(filepath.Dir(problem.Path))
		if err != nil {
			return err
		}
		g.Problems = append(g.Problems, problem)
	}
	return nil
}

// groupAt returns the group for the policy of a path, and starts it if need be.
func (s *selected) groupAt(path string) (*Group, error) {
	policy, err := s.cfg.Policy(path)
	if err != nil {
		return nil, err
	}
	if g := s.groupOf(policy); g != nil {
		return g, nil
	}
	g := &Group{Policy: policy}
	s.groups = append(s.groups, g)
	return g, nil
}

func (s *selected) groupOf(policy *engine.Policy) *Group {
	if i := slices.IndexFunc(s.groups, func(g *Group) bool { return g.Policy == policy }); i >= 0 {
		return s.groups[i]
	}
	return nil
}

// noteEmpty lists the paths that neither hold something to check nor lie in it.
func (s *selected) noteEmpty(skills []discover.Skill) {
	isSkill, holdsSkill := map[string]bool{}, map[string]bool{}
	for _, found := range skills {
		for _, place := range append(slices.Clip(found.Places), found.Files.Real()) {
			isSkill[place] = true
			for dir := place; !holdsSkill[dir]; dir = filepath.Dir(dir) {
				holdsSkill[dir] = true
			}
		}
	}
	selects := func(path string) bool { return holdsSkill[path] || selection.LiesIn(isSkill, path) }
	p := s.cfg.Project
	for _, path := range s.paths {
		abs := p.Abs(path)
		target, err := p.RealPath(abs)
		switch {
		case selects(abs), err == nil && selects(target), s.beyond.Selects(path):
		case p.IsFolder(abs):
			s.emptyFolders = append(s.emptyFolders, path)
		default:
			s.strayFiles = append(s.strayFiles, path)
		}
	}
}

func nothingFound(paths []string, problems []discover.Problem, notices []string) error {
	var reasons strings.Builder
	for _, notice := range notices {
		fmt.Fprintf(&reasons, "\n  %s", notice)
	}
	for _, problem := range problems {
		fmt.Fprintf(&reasons, "\n  %s: %s", problem.Path, problem.Message)
	}
	return fmt.Errorf("%w: no SKILL.md under %s, apart from any that is excluded or ignored by git%s",
		errNoSkills, strings.Join(paths, ", "), reasons.String())
}
