package lint

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
)

// A checkedSkill is what the rules said of one skill, and the comments that may silence them.
type checkedSkill struct {
	engine.Result
	suppressions []*suppress.Suppression
}

// A checkedGroup is what the rules said of a group.
type checkedGroup struct {
	engine.Result
	// silenced holds the rule of each finding that a comment took out.
	silenced []string
	// onCheckout holds the findings on what this checkout lacks. They are kept apart
	// from the baseline, which every clone shares.
	onCheckout []engine.Finding
}

// check evaluates the rules on the group's own skills, as they are after the fixes,
// and on their whole catalogs. The result does not depend on jobs. It returns as soon
// as ctx ends, even from within one huge skill.
func (g *Group) check(ctx context.Context, jobs int, fixes *fix.Set) (checkedGroup, error) {
	return parallel.Await(ctx, func() (checkedGroup, error) { return g.evaluate(ctx, jobs, fixes) })
}

func (g *Group) evaluate(ctx context.Context, jobs int, fixes *fix.Set) (all checkedGroup, err error) {
	// Each skill is in memory only while it is checked, unless a rule on one skill
	// can be reading any other through their catalog.
	shared := g.Policy.Reads(skill.Scope.Name, "catalog")
	skills, catalogs, err := g.Open(ctx, jobs, func(found discover.Skill) *skill.Skill {
		s := skill.New(found, fixes.Over(found.Files))
		if shared {
			s.Load()
		} else if !g.owns(s.Dir) {
			s.Load().Release()
		}
		return s
	})
	if err != nil {
		return all, err
	}
	own := slices.DeleteFunc(slices.Clone(skills), func(s *skill.Skill) bool { return !g.owns(s.Dir) })
	// What was left out may hide a change, so the first shard always says so.
	saysUnread := func(c *skill.Catalog) bool { return len(c.Unread) > 0 && g.owns(firstShard) }
	catalogs = slices.DeleteFunc(catalogs, func(c *skill.Catalog) bool { return !g.checks(c) && !saysUnread(c) })
	if err := g.prepare(ctx, own, catalogs); err != nil {
		return all, err
	}

	ofSkills, err := parallel.Map(ctx, jobs, own, func(s *skill.Skill) *checkedSkill {
		if !shared {
			defer s.Release()
		}
		return &checkedSkill{g.Policy.Check(ctx, s.Subject()), suppressionsOf(s)}
	})
	if err != nil {
		return all, err
	}
	ofCatalogs, err := parallel.Map(ctx, jobs, catalogs, func(c *skill.Catalog) engine.Result {
		subject := c.Subject()
		subject.Files = fixes.Over(subject.Files)
		return g.Policy.Check(ctx, subject)
	})
	if err != nil {
		return all, err
	}

	byDir := map[string]*checkedSkill{}
	for i, s := range own {
		byDir[s.Dir] = ofSkills[i]
	}
	for i, c := range catalogs {
		sorted := c.Sort(ofCatalogs[i])
		if saysUnread(c) {
			all.Add(sorted.OnUnread)
			all.onCheckout = append(all.onCheckout, sorted.OnCheckout...)
		}
		all.Add(g.distribute(c, sorted.OnSkills, byDir))
	}
	for i, s := range own {
		silenced := suppress.Apply(ctx, g.Policy, ofSkills[i].suppressions, &ofSkills[i].Result, func(id string) bool {
			return g.ranFully(id, s.Catalog.Dir) && !slices.ContainsFunc(all.Faults, func(f engine.Fault) bool { return f.Rule == id })
		})
		all.silenced = append(all.silenced, silenced...)
		all.Add(ofSkills[i].Result)
	}
	return all, ctx.Err()
}

func (g *Group) prepare(ctx context.Context, skills []*skill.Skill, catalogs []*skill.Catalog) error {
	for _, s := range skills {
		if err := g.Policy.Prepare(ctx, skill.Scope.Name, s.Path); err != nil {
			return err
		}
	}
	for _, c := range catalogs {
		if err := g.Policy.Prepare(ctx, skill.CatalogScope.Name, c.Path); err != nil {
			return err
		}
	}
	return nil
}

func suppressionsOf(s *skill.Skill) []*suppress.Suppression {
	s.NeedTexts()
	var suppressions []*suppress.Suppression
	for _, text := range s.Texts {
		suppressions = append(suppressions, suppress.Read(text.File())...)
	}
	return suppressions
}

// distribute hands each finding on a catalog to the skill that it lies in, whose
// comments may silence it and whose shard reports it. It returns the rest if this
// shard keeps the catalog.
func (g *Group) distribute(c *skill.Catalog, checked engine.Result, byDir map[string]*checkedSkill) engine.Result {
	rest := engine.Result{Faults: checked.Faults}
	for _, finding := range checked.Findings {
		switch dir := g.skillAt(finding.At.Path); {
		case byDir[dir] != nil:
			byDir[dir].Findings = append(byDir[dir].Findings, finding)
		case !g.chosen[dir] && !g.leftToNeighbour(finding.At.Path):
			rest.Findings = append(rest.Findings, finding)
		}
	}
	if !g.owns(g.keeper(c)) {
		return engine.Result{}
	}
	// An unchanged skill's comments still count.
	for _, s := range c.Skills {
		if !g.chosen[s.Dir] && slices.ContainsFunc(rest.Findings, func(f engine.Finding) bool { return f.At.Path == s.Path }) {
			suppress.Silence(g.Policy, suppress.Read(s.Load().Body.File()), &rest)
		}
	}
	return rest
}
