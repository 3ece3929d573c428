package selection

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Changes are what differs from a commit. Once found, they are safe for concurrent use.
// All their paths are absolute, and pass through no link.
type Changes struct {
	project *project.Project
	roots   map[string]bool // of the repositories that were asked
	bases   map[string]base // by root, of submodules too
	// files are those that git names as added, changed or deleted, each with what was there.
	files map[string]former
	// changed holds files and whole folders, and holding the folders above them.
	changed, holding map[string]bool
	tracked          map[string]bool
	links            []string // the tracked ones, sorted
	// around, unless nil, holds what is not committed in the superprojects of the roots.
	around *Changes

	// Deleted returns the changed files that are gone.
	Deleted func() []string

	answers sync.Map // of Touch, by path
}

func newChanges(p *project.Project) *Changes {
	c := &Changes{
		project: p, roots: map[string]bool{}, bases: map[string]base{}, files: map[string]former{},
		changed: map[string]bool{}, holding: map[string]bool{}, tracked: map[string]bool{},
	}
	c.Deleted = sync.OnceValue(func() []string { return slices.DeleteFunc(slices.Collect(maps.Keys(c.changed)), p.Exists) })
	return c
}

func (c *Changes) add(path string) {
	c.changed[path] = true
	for dir := filepath.Dir(path); !c.holding[dir]; dir = filepath.Dir(dir) {
		c.holding[dir] = true
	}
}

// Touch reports whether anything may have changed at or below any of some absolute
// paths, or on the way there, or wherever the links below them lead. A file of the
// project that git does not track may have changed at any time.
func (c *Changes) Touch(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		answer, known := c.answers.Load(path)
		if !known {
			answer = c.touch(path, map[string]bool{})
			c.answers.Store(path, answer)
		}
		return answer.(bool)
	})
}

func (c *Changes) touch(path string, seen map[string]bool) bool {
	links, end, err := c.project.Route(path)
	switch {
	case slices.ContainsFunc(links, func(link string) bool { return LiesIn(c.changed, link) }):
		return true
	case err != nil || seen[end]:
		return false
	case c.holding[end] || LiesIn(c.changed, end) || c.isUntracked(end):
		return true
	}
	seen[end] = true
	return slices.ContainsFunc(c.linksBelow(end), func(link string) bool { return c.touch(link, seen) })
}

// LiesIn reports whether a set holds a path or a folder above it.
func LiesIn(set map[string]bool, path string) bool {
	for dir := range project.Upward(path) {
		if set[dir] {
			return true
		}
	}
	return false
}

func (c *Changes) isUntracked(path string) bool {
	if c.tracked[path] {
		return false
	}
	if info, err := c.project.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	return c.project.Holds(path)
}

func (c *Changes) linksBelow(dir string) []string {
	first, _ := slices.BinarySearch(c.links, dir+string(filepath.Separator))
	end := first
	for end < len(c.links) && project.Within(dir, c.links[end]) {
		end++
	}
	return c.links[first:end]
}

// TouchAnything reports whether anything changed.
func (c *Changes) TouchAnything() bool { return len(c.changed) > 0 }

// TouchPolicy reports a change to the packs that a policy has loaded, or to the
// configuration or git's attributes at or above any of some folders, even if they are gone.
func (c *Changes) TouchPolicy(policy *engine.Policy, dirs ...string) bool {
	for _, pack := range policy.Packs() {
		if path := c.project.Abs(pack.Path); pack.Path != "" && (c.Touch(path) || c.touchAround(path)) {
			return true
		}
	}
	return c.TouchAbove(dirs, config.FileName, lockfile.FileName, lockfile.CopiesDir, ".gitattributes")
}

// touchAround is [Changes.Touch] for a file of a superproject.
func (c *Changes) touchAround(path string) bool {
	return c.around != nil && !LiesIn(c.roots, path) && c.around.Touch(path)
}

// TouchAbove reports a change to a file with one of some names in any of the
// folders, or above them in their repository.
func (c *Changes) TouchAbove(dirs []string, names ...string) bool {
	for _, dir := range dirs {
		for dir := range project.Upward(dir) {
			if slices.ContainsFunc(names, func(name string) bool { return c.Touch(filepath.Join(dir, name)) }) {
				return true
			}
			if c.roots[dir] {
				break
			}
		}
	}
	return false
}
