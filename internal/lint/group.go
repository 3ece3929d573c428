package lint

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Group is the skills to which one policy applies.
type Group struct {
	Policy   *engine.Policy
	Found    []discover.Skill
	Problems []discover.Problem

	project *project.Project
	paths   []string // as the user named them
	// replaced is whether --pack stands in for the configured packs.
	replaced bool
	// guests are the skills that share a catalog with the group's own, and neighbours their groups.
	guests     []discover.Skill
	neighbours []*Group

	// chosen tells, by the folder of each skill, whether it changed; own, whether this shard checks it.
	chosen, own map[string]bool
	// touchedCatalogs tells, by the folder of each catalog, whether a change can affect it.
	touchedCatalogs map[string]bool
	// onCheckout holds the findings on what this checkout lacks.
	onCheckout []engine.Finding
	// whole is whether nothing narrows the run.
	whole bool
}

// invite completes the group's catalogs with the skills that have other policies.
func (g *Group) invite(groups []*Group) {
	catalogs := map[string]bool{}
	for _, found := range g.Found {
		catalogs[found.Catalog] = true
	}
	for _, other := range groups {
		if other == g {
			continue
		}
		before := len(g.guests)
		for _, found := range other.Found {
			if catalogs[found.Catalog] {
				g.guests = append(g.guests, found)
			}
		}
		if len(g.guests) > before {
			g.neighbours = append(g.neighbours, other)
		}
	}
}

// leftToNeighbour reports whether a file lies in a skill that another group reports on.
func (g *Group) leftToNeighbour(file string) bool {
	return slices.ContainsFunc(g.neighbours, func(other *Group) bool { return other.chosen[other.skillAt(file)] })
}

// Open reads the group's skills and sorts them into catalogs, which hold its guests too.
func (g *Group) Open(ctx context.Context, jobs int, open func(discover.Skill) *skill.Skill,
) ([]*skill.Skill, []*skill.Catalog, error) {
	skills, err := parallel.Map(ctx, jobs, g.Found, open)
	if err != nil {
		return nil, nil, err
	}
	guests, err := parallel.Map(ctx, jobs, g.guests, func(found discover.Skill) *skill.Skill { return open(found).Load() })
	if err != nil {
		return nil, nil, err
	}
	all := slices.Concat(skills, guests)
	slices.SortFunc(all, func(a, b *skill.Skill) int { return cmp.Compare(a.Path, b.Path) })
	return skills, skill.Catalogs(g.project, g.Policy, all, g.Problems), nil
}
