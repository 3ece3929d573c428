package prompts

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// folders returns what dir holds under a name in any letter case.
func (f *finder) folders(dir, name string) []string {
	return f.foldersWhere(dir, func(entry string) bool { return strings.EqualFold(entry, name) })
}

// misspeltFolders returns what dir holds under a name that is one slip from another.
func (f *finder) misspeltFolders(dir, name string) []string {
	return f.foldersWhere(dir, func(entry string) bool {
		return !strings.EqualFold(entry, name) && source.Closest(entry, []string{name}, 1) != ""
	})
}

func (f *finder) foldersWhere(dir string, match func(name string) bool) []string {
	entries, _ := f.project.ReadDir(dir) // Where nothing can be listed, there is no folder to find.
	var paths []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() && match(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// list returns the paths of the files directly in dir that may hold prompts.
func (f *finder) list(dir string) []string {
	if !f.project.Exists(dir) {
		return nil
	}
	actual, err := f.project.ResolveRead(dir)
	var entries []fs.DirEntry
	if err == nil {
		entries, err = f.project.ReadDir(actual)
	}
	if err != nil {
		f.errs = append(f.errs, err)
	}
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && mayHoldPrompts(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

func mayHoldPrompts(name string) bool {
	switch {
	case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"): // Editors and spreadsheets leave such lock files.
		return false
	case strings.HasSuffix(name, "-history.json"), name == "rejected-edits.json":
		return false // These are skillcheck's own, and can be very long.
	case slices.Contains(extensions, extension(name)):
		return true
	}
	return isNamedAsSet(name) && (hasWrongExtension(name) || slices.Contains(spreadsheets, extension(name)))
}
