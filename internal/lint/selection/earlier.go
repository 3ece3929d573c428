package selection

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A former is what a path held before the changes, and the repository that knows.
type former struct {
	tracked
	git *git.Local
}

func (f former) isAbsent() bool { return f.mode == modeAbsent || f.mode == "" }

// Earlier returns the disk as it was before the changes, which it reads until ctx ends. No filter runs.
// What git ignores stays as it is now, and so do the [Changes.MovedSubmodules].
func (c *Changes) Earlier(ctx context.Context) project.FileSystem {
	was := map[string]*project.Former{}
	for path, old := range c.files {
		read := sync.OnceValues(func() (string, error) { return old.git.Run(ctx, "cat-file", "blob", old.id) })
		switch old.mode {
		case modeSubmodule:
		case modeAbsent, "":
			was[path] = nil
		case modeLink:
			was[path] = &project.Former{Mode: fs.ModeSymlink | 0o777, Read: read}
		case modeExecutable:
			was[path] = &project.Former{Mode: 0o755, Read: read}
		default:
			was[path] = &project.Former{Mode: 0o644, Read: read}
		}
	}
	for _, dir := range c.addedFolders() {
		was[dir] = nil
	}
	return project.Reverted(project.Disk, was)
}

// addedFolders returns the folders that hold an added file, and held none before.
func (c *Changes) addedFolders() []string {
	isKnown := maps.Clone(c.roots)
	markAbove := func(path string) (marked []string) {
		for dir := filepath.Dir(path); !isKnown[dir]; dir = filepath.Dir(dir) {
			isKnown[dir], marked = true, append(marked, dir)
		}
		return marked
	}
	for path := range c.tracked {
		if _, hasChanged := c.files[path]; !hasChanged {
			markAbove(path)
		}
	}
	for path, old := range c.files {
		if !old.isAbsent() {
			markAbove(path)
		}
	}
	var added []string
	for path := range c.files {
		added = append(added, markAbove(path)...)
	}
	// A file that has become a folder is restored, and not hidden.
	return slices.DeleteFunc(added, func(dir string) bool { return !c.files[dir].isAbsent() })
}

// MovedSubmodules returns, sorted, the submodules that were at another commit, or are gone.
func (c *Changes) MovedSubmodules() []string {
	var paths []string
	for path, old := range c.files {
		if old.mode == modeSubmodule {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// IsEmpty reports that git names no file as added, changed or deleted.
func (c *Changes) IsEmpty() bool { return len(c.files) == 0 }

// IsAdded reports whether git names the file at a path as one that was not there.
func (c *Changes) IsAdded(path string) bool {
	old, hasChanged := c.files[c.project.Abs(path)]
	return hasChanged && old.isAbsent()
}

// Differs reports whether git names the file at a path, or a link on the way there. Unlike [Changes.Touch], it does not guess.
func (c *Changes) Differs(path string) bool {
	links, end, _ := c.project.Route(path) // The links are known even if they lead nowhere.
	return slices.ContainsFunc(append(links, end), func(step string) bool {
		_, hasChanged := c.files[step]
		return hasChanged
	})
}

// TrackedOnly returns the disk without the files that a project's repository does not track, and the absolute
// paths of those files and folders. It is an error if one of the paths is among them. Installed packages
// stay, since a clone gets them too before it is checked.
func TrackedOnly(ctx context.Context, p *project.Project, paths []string) (project.FileSystem, []string, error) {
	if !p.IsGitRoot(p.Root) {
		return nil, nil, fmt.Errorf("%s is not in a git repository", p.Dir)
	}
	local, err := git.OpenLocal(ctx, p.Root)
	if err != nil {
		return nil, nil, err
	}
	names, err := local.List(ctx, "ls-files", "-z", "--others", "--directory", "--exclude=node_modules/", "--exclude=.venv/")
	if err != nil {
		return nil, nil, err
	}
	hidden := map[string]*project.Former{}
	for _, name := range names {
		hidden[filepath.Join(p.Root, name)] = nil
	}
	files := project.Reverted(project.Disk, hidden)
	for _, path := range paths {
		if _, err := files.Lstat(p.Abs(path)); err != nil && p.Exists(path) {
			return nil, nil, fmt.Errorf("%s was never added to git; run git add, or leave it out", path)
		}
	}
	return files, slices.Sorted(maps.Keys(hidden)), nil
}
