package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/text/glob"
)

// Glob returns the sorted names of the files that match pattern, in which **
// crosses folders. A pattern that ends in a slash matches the folders that hold
// files instead. One without wildcards also finds a file that [Tree.Names] leaves
// out, such as one that git ignores.
func (t *Tree) Glob(pattern string) ([]string, error) {
	if err := glob.Check(pattern); err != nil {
		return nil, err
	}
	forFolders := strings.HasSuffix(pattern, "/")
	pattern = path.Clean(pattern)
	switch {
	case path.IsAbs(pattern) || strings.HasPrefix(pattern, "../"):
		return t.globAbove(pattern, forFolders)
	case forFolders:
		return glob.Filter(pattern, startingWith(glob.Prefix(pattern), t.folders())), nil
	case !glob.IsLiteral(pattern):
		return glob.Filter(pattern, startingWith(glob.Prefix(pattern), t.Names())), nil
	case t.isListed(pattern) || t.isFile(pattern):
		return []string{pattern}, nil
	}
	return nil, nil
}

// startingWith returns those of some sorted names that have a prefix.
func startingWith(prefix string, names []string) []string {
	first, _ := slices.BinarySearch(names, prefix)
	end, _ := slices.BinarySearch(names, prefix+"\xff\xff")
	return names[first:end]
}

func (t *Tree) findFolders() []string {
	folders := map[string]bool{}
	for _, name := range slices.Concat(t.Names(), t.listing().Folders) {
		for dir := path.Dir(name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	for _, name := range t.listing().Folders {
		folders[name] = true
	}
	return slices.Sorted(maps.Keys(folders))
}

// globAbove matches a pattern that starts outside the tree's folder.
func (t *Tree) globAbove(pattern string, forFolders bool) ([]string, error) {
	base, rest := doublestar.SplitPattern(pattern)
	if forFolders {
		rest += "/"
	}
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
