package lint

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// These stand in for a skill's folder where something belongs to no skill.
const (
	firstShard = "\x00first"
	noShard    = "\x00none"
)

// narrow marks the skills and catalogs that a change can affect, and those of the
// skills that this shard checks. It returns the SKILL.md of each of those.
func narrow(ctx context.Context, cfg *config.Config, groups []*Group, options selection.Options) ([]string, *result.Shard, error) {
	if err := choose(ctx, groups, options); err != nil {
		return nil, nil, err
	}
	var chosen []string
	for _, g := range groups {
		for _, found := range g.Found {
			if g.chosen[path.Dir(found.Path)] {
				chosen = append(chosen, found.Path)
			}
		}
	}
	checked, shard, err := selection.Split(options, chosen, path.Dir, func(d *selection.Digest) error { return addContent(ctx, cfg, d, groups) })
	own := map[string]bool{firstShard: shard == nil || shard.Index == 1}
	for _, file := range checked {
		own[path.Dir(file)] = true
	}
	for _, g := range groups {
		g.own, g.whole = own, options == selection.Options{}
	}
	return append([]string{}, checked...), shard, err
}

// choose marks what the changes can affect, or else everything.
func choose(ctx context.Context, groups []*Group, options selection.Options) error {
	var paths []string
	skillDirs := map[string]bool{}
	for _, g := range groups {
		paths, g.chosen = append(paths, g.paths...), map[string]bool{}
		for _, found := range g.Found {
			g.chosen[path.Dir(found.Path)] = true
			skillDirs[found.Files.Real()] = true
		}
	}
	changes, err := options.FindChanges(ctx, groups[0].project, paths)
	if changes == nil {
		return err
	}
	beyondSkills := changes.TouchOutside(skillDirs)
	for _, g := range groups {
		r := reach{Group: g, changes: changes, beyondSkills: beyondSkills}
		touched, err := parallel.Await(ctx, func() (affected, error) { return r.find(ctx) })
		if err != nil {
			return err
		}
		g.chosen, g.touchedCatalogs = touched.skills, touched.catalogs
	}
	return nil
}

// addContent adds what the whole run covers: configuration, baselines and the skills' files.
func addContent(ctx context.Context, cfg *config.Config, digest *selection.Digest, groups []*Group) error {
	var files []string
	for _, g := range groups {
		digest.AddPolicy(g.project, g.Policy)
		for _, found := range g.Found {
			baselines, err := cfg.Beside(found.Path, baseline.FileName)
			if err != nil {
				return err
			}
			files = append(files, baselines...)
			files = append(files, selection.FilesOf(found.Dir, found.Files)...)
		}
	}
	return digest.AddFiles(ctx, cfg.Project, slices.Compact(slices.Sorted(slices.Values(files))))
}

func (g *Group) owns(dir string) bool { return g.own[dir] }

// checks reports whether this shard has to hear what the rules say of a catalog's skills.
func (g *Group) checks(c *skill.Catalog) bool {
	return g.owns(g.keeper(c)) || slices.ContainsFunc(c.Skills, func(s *skill.Skill) bool { return g.owns(s.Dir) })
}

// keeper returns the folder of the skill whose shard reports on a catalog as a whole.
func (g *Group) keeper(c *skill.Catalog) string {
	for _, s := range c.Skills {
		if g.chosen[s.Dir] {
			return s.Dir
		}
	}
	if len(c.Skills) > 0 && g.touchedCatalogs[c.Dir] {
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
