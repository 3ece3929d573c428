package lint

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/subset"
	"github.com/skillcheck/skillcheck/internal/suppress"
)

// These stand in for a skill's folder where something belongs to no skill.
const (
	firstShard = "\x00first"
	noShard    = "\x00none"
)

// narrow marks the skills that changed, and those of them that this shard checks.
// It returns the SKILL.md of each of those.
func narrow(ctx context.Context, groups []*Group, options subset.Options) ([]string, *result.Shard, error) {
	var chosen []string
	for _, g := range groups {
		g.chosen = map[string]bool{}
		changes, err := options.FindChanges(ctx, g.project, g.paths)
		if err != nil {
			return nil, nil, err
		}
		for _, found := range g.Found {
			dir := path.Dir(found.Path)
			if g.chosen[dir] = changes.Touch(found.Places...); g.chosen[dir] {
				chosen = append(chosen, found.Path)
			}
		}
	}
	checked, shard, err := subset.Split(options, chosen, path.Dir)
	own := map[string]bool{firstShard: shard == nil || shard.Index == 1}
	for _, file := range checked {
		own[path.Dir(file)] = true
	}
	for _, g := range groups {
		g.own, g.whole = own, options == subset.Options{}
	}
	return append([]string{}, checked...), shard, err
}

func (g *Group) owns(dir string) bool { return g.own[dir] }

// keeper returns the folder of the skill whose shard reports on a catalog as a whole.
func (g *Group) keeper(c *skill.Catalog) string {
	for _, s := range c.Skills {
		if g.chosen[s.Dir] {
			return s.Dir
		}
	}
	if len(c.Skills) == 0 {
		return firstShard
	}
	return noShard
}

// skillAt returns the folder of the skill that a path lies in, or noShard.
func (g *Group) skillAt(file string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if _, isSkill := g.chosen[dir]; isSkill {
			return dir
		} else if dir == path.Dir(dir) || path.Base(dir) == ".." {
			return noShard
		}
	}
}

// ranFully reports whether this run gives a rule every chance to report on a catalog's skills.
func (g *Group) ranFully(id, catalogDir string) bool {
	rule := g.Policy.Rule(id)
	if rule == nil {
		packName, _, _ := strings.Cut(id, "/")
		return !g.replaced || slices.ContainsFunc(g.Policy.Packs(), func(p engine.PackInfo) bool { return p.Name == packName })
	}
	return rule.Scope == skill.Scope.Name || rule.Scope == suppress.Scope.Name || rule.Scope == skill.CatalogScope.Name && g.searched(catalogDir)
}

// searched reports whether a path lies under one that the user named.
func (g *Group) searched(file string) bool {
	return slices.ContainsFunc(g.paths, func(named string) bool { return project.Within(g.project.Abs(named), g.project.Abs(file)) })
}
