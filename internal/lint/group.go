package lint

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Group is the skills to which one policy applies.
type Group struct {
	// Policy holds the rules for all of them.
	Policy *engine.Policy
	// Found are the skills, sorted by path.
	Found []discover.Skill
	// Problems are the places under that policy which the search left out.
	Problems []discover.Problem

	// guests are the skills that share a catalog with the group's own, and neighbours their groups.
	guests     []discover.Skill
	neighbours []*Group
	// siblings are the skills of its catalogs that lie under no named path.
	siblings []discover.Skill
}

// invite completes the group's catalogs with the skills that have other policies.
func (g *Group) invite(groups []*Group) {
	catalogs := g.catalogDirs()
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

// catalogDirs returns the absolute paths of the catalogs that its skills are in.
func (g *Group) catalogDirs() map[string]bool {
	dirs := map[string]bool{}
	for _, found := range g.Found {
		dirs[found.Catalog] = true
	}
	return dirs
}

// readsAcrossSkills reports whether a rule on one skill can read the others through their
// catalog. Otherwise a skill needs to be in memory only while it is checked.
func (g *Group) readsAcrossSkills() bool { return g.Policy.Reads(skill.Scope.Name, "catalog") }

// Open reads the group's skills and sorts them into catalogs, which hold its guests too.
// The catalogs read their files through p.
func (g *Group) Open(ctx context.Context, p *project.Project, jobs int, open func(discover.Skill) *skill.Skill,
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
	slices.SortFunc(all, skill.Compare)
	siblings, err := parallel.Map(ctx, jobs, g.siblings, func(found discover.Skill) *skill.Skill {
		s := skill.Open(found)
		s.Release()
		return s
	})
	if err != nil {
		return nil, nil, err
	}
	catalogs := skill.Catalogs(p, g.Policy, all, g.Problems)
	for _, catalog := range catalogs {
		catalog.AddSiblings(siblings)
	}
	return skills, catalogs, nil
}
