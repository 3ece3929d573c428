package config

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/skill/discover"
)

// Find is [discover.Find] without what the configuration of each folder excludes.
func (c *Config) Find(ctx context.Context, paths []string) ([]discover.Skill, []discover.Problem, error) {
	// Few projects exclude anything, and the others are spared a look into each folder.
	if !slices.ContainsFunc(paths, c.hasExcludes) {
		skills, problems, err := discover.Search{Met: c.noteFolder}.Find(ctx, c.Project, paths)
		inSkill := slices.ContainsFunc(skills, func(s discover.Skill) bool { return c.hasExcludes(s.Dir) })
		inProblem := slices.ContainsFunc(problems, func(p discover.Problem) bool { return c.hasExcludes(filepath.Dir(p.Path)) })
		if !inSkill && !inProblem {
			return skills, problems, err
		}
	}
	return discover.Search{Excluded: c.Excluded, Met: c.noteFolder}.Find(ctx, c.Project, paths)
}

func (c *Config) noteFolder(dir string, entries []fs.DirEntry) {
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), FileName) }) {
		c.met.Store(dir, true)
	}
}

// Met returns the sorted absolute folders in which [Config.Find] has come upon a configuration that it may heed.
func (c *Config) Met() []string {
	var dirs []string
	for dir := range c.met.Range {
		if !c.Replaced() && !c.Excluded(dir.(string)) {
			dirs = append(dirs, dir.(string))
		}
	}
	slices.Sort(dirs)
	return dirs
}

// SkillsNamed returns the absolute folders of all the project's skills whose folder has a name.
func (c *Config) SkillsNamed(name string) ([]string, error) {
	index := &c.skillsByName
	index.Do(func() {
		var skills []discover.Skill
		skills, _, index.err = discover.Find(context.Background(), c.Project, []string{c.Project.Root}, nil)
		index.dirs = map[string][]string{}
		for _, found := range skills {
			index.dirs[filepath.Base(found.Dir)] = append(index.dirs[filepath.Base(found.Dir)], found.Dir)
		}
	})
	return index.dirs[name], index.err
}

// hasExcludes also holds for a configuration that does not load, since one above it may exclude it.
func (c *Config) hasExcludes(path string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	policy, err := c.policyAt(c.siteOf(path))
	return err != nil || policy.Excludes()
}

// Excluded reports whether the configuration around a path excludes it. One that does not
// load excludes nothing, and [Config.Policy] reports it.
func (c *Config) Excluded(path string) bool {
	dir := filepath.Dir(c.Real(path))
	c.mu.Lock()
	policy, err := c.policyAt(c.siteIn(dir))
	c.mu.Unlock()
	return err == nil && policy.Excluded(c.Project.Display(c.Project.Abs(path)))
}
