package project

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/glob"
)

// Glob returns the sorted names of the files that match pattern, in which **
// crosses folders. A pattern without wildcards also finds a file that
// [Tree.Names] leaves out, such as one that git ignores.
func (t *Tree) Glob(pattern string) ([]string, error) {
	if err := glob.Check(pattern); err != nil {
		return nil, err
	}
	pattern = path.Clean(pattern)
	if path.IsAbs(pattern) || strings.HasPrefix(pattern, "../") {
		return t.globAbove(pattern)
	}
	if !strings.ContainsAny(pattern, `*?[{\`) {
		if t.isListed(pattern) || t.isFile(pattern) {
			return []string{pattern}, nil
		}
		return nil, nil
	}
	matches := matcher(pattern)
	var names []string
	for _, name := range t.Names() {
		if matches(name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// matcher has a short cut for the commonest globs, "**/*" and "**/*.ext".
func matcher(pattern string) func(name string) bool {
	if suffix, ok := strings.CutPrefix(pattern, "**/*"); ok && !strings.ContainsAny(suffix, `*?[{\/`) {
		return func(name string) bool { return strings.HasSuffix(name, suffix) }
	}
	return func(name string) bool { return doublestar.MatchUnvalidated(pattern, name) }
}

// globAbove matches a pattern that starts outside the tree's folder.
func (t *Tree) globAbove(pattern string) ([]string, error) {
	base, rest := doublestar.SplitPattern(pattern)
	dir, err := t.resolve(base)
	if err != nil {
		return nil, err
	}
	names, err := t.project.Tree(dir).Glob(rest)
	for i, name := range names {
		names[i] = base + "/" + name
	}
	return names, err
}
