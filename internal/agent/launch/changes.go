package launch

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// survey notes what the workspace holds before the agent starts.
func (w *workspace) survey() error {
	w.before = map[string]string{}
	return w.walk(func(name string, entry fs.DirEntry) (err error) {
		w.before[name], err = w.describe(name, entry)
		return err
	})
}

// changes compares the workspace with the survey. A folder counts as written only
// if nothing in it is, and what lay in a removed folder is not listed.
func (w *workspace) changes() (written, removed []string, err error) {
	gone, holdsSomething := maps.Clone(w.before), map[string]bool{}
	err = w.walk(func(name string, entry fs.DirEntry) error {
		holdsSomething[path.Dir(name)] = true
		if was, existed := w.before[name]; existed {
			delete(gone, name)
			if is, err := w.describe(name, entry); err != nil || is == was {
				return err
			}
		}
		written = append(written, name)
		return nil
	})
	if err != nil {
		return nil, nil, fmt.Errorf("listing the files that the agent wrote: %w", err)
	}
	written = slices.DeleteFunc(written, func(name string) bool { return holdsSomething[name] })
	slices.Sort(written)
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		if _, withItsFolder := gone[path.Dir(name)]; !withItsFolder {
			removed = append(removed, name)
		}
	}
	return written, removed, nil
}

// walk visits all that is in the workspace, apart from the host's own files. It follows no link.
func (w *workspace) walk(visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(w.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		isHosts := slices.ContainsFunc(w.hostFiles, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
		switch {
		case err != nil || name == ".":
			return err
		case isHosts && entry.IsDir():
			return fs.SkipDir
		case isHosts:
			return nil
		}
		return visit(name, entry)
	})
}

// describe returns a text that changes with an entry's kind, a link's target, and a file's mode or content.
func (w *workspace) describe(name string, entry fs.DirEntry) (string, error) {
	if entry.Type() == fs.ModeSymlink {
		target, err := os.Readlink(filepath.Join(w.dir, name))
		return "link to " + target, err
	}
	if !entry.Type().IsRegular() {
		return entry.Type().String(), nil
	}
	info, err := entry.Info()
	if err != nil {
		return "", err
	}
	digest, err := source.Digest(filepath.Join(w.dir, name))
	return info.Mode().String() + string(digest), err
}
