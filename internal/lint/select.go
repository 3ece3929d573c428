package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/parallel"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/skill"
)

var errNoSkills = errors.New("0 skills checked")

// A Group is the skills to which one policy applies.
type Group struct {
	Policy   *engine.Policy
	Found    []discover.Skill
	Problems []discover.Problem

	project *project.Project
	paths   []string // as the user named them
	// home may write in homeDir, where the baseline lies.
	home    *project.Project
	homeDir string
	// replaced is whether --pack stands in for the configured packs.
	replaced bool

	// chosen tells, by the folder of each skill, whether it changed; own, whether this shard checks it.
	chosen, own map[string]bool
	// whole is whether nothing narrows the run.
	whole bool
}

// Select finds the skills under the paths, or under the working directory, each
// once. To find none is an error.
func Select(cfg *config.Config, paths []string) ([]*Group, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var groups []*Group
	for _, path := range paths {
		policy, err := cfg.Policy(path)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(groups, func(g *Group) bool { return g.Policy == policy })
		if i < 0 {
			g := &Group{Policy: policy, project: cfg.Project, replaced: cfg.Replaced()}
			if g.home, g.homeDir, err = cfg.Home(path); err != nil {
				return nil, err
			}
			i, groups = len(groups), append(groups, g)
		}
		groups[i].paths = append(groups[i].paths, path)
	}

	seen := map[string]bool{}
	for _, g := range groups {
		found, problems, err := discover.Find(cfg.Project, g.paths, g.excluded())
		if err != nil {
			return nil, err
		}
		g.Problems = problems
		g.Found = slices.DeleteFunc(found, func(s discover.Skill) bool { return seen[s.Path] })
		for _, s := range g.Found {
			seen[s.Path] = true
		}
	}
	if len(seen) == 0 {
		return nil, nothingFound(paths, groups)
	}
	return groups, nil
}

func (g *Group) excluded() func(abs string) bool {
	if !g.Policy.Excludes() {
		return nil
	}
	return func(abs string) bool { return g.Policy.Excluded(g.project.Display(abs)) }
}

func nothingFound(paths []string, groups []*Group) error {
	var reasons strings.Builder
	for _, g := range groups {
		for _, problem := range g.Problems {
			fmt.Fprintf(&reasons, "\n  %s: %s", problem.Path, problem.Message)
		}
	}
	return fmt.Errorf("%w: no SKILL.md under %s, apart from any that is excluded or ignored by git%s",
		errNoSkills, strings.Join(paths, ", "), reasons.String())
}

// Open reads the group's skills and sorts them into catalogs.
func (g *Group) Open(ctx context.Context, jobs int, open func(discover.Skill) *skill.Skill) ([]*skill.Skill, []*skill.Catalog, error) {
	skills, err := parallel.Map(ctx, jobs, g.Found, open)
	if err != nil {
		return nil, nil, err
	}
	return skills, skill.Catalogs(g.project, g.Policy, skills, g.Problems), nil
}
