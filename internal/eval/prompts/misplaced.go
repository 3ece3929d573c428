package prompts

import (
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// isMisspelt reports whether name is one slip from the skill's, and that of no skill beside it.
// A short name, or one with a number, is as close to many others.
func (f *finder) isMisspelt(name string) bool {
	const shortest = 4
	if len(name) < shortest || strings.ContainsAny(name, "0123456789") || source.Closest(name, f.owner.Names(), 1) == "" {
		return false
	}
	return len(f.folders(filepath.Dir(f.project.Abs(f.owner.Dir)), name)) == 0
}

// misnamed reports a set whose skill is nearly this one, unless this one has a set too.
func (f *finder) misnamed(c candidate) {
	if c.isSet() && len(f.sets) == 0 {
		f.errs = append(f.errs, source.Errorf(c.set.Span, "this set is for no skill of the catalog; did you mean %q?", f.owner.Name))
	} else {
		f.skip(c.path, "not named for this skill")
	}
}

// misplaced reports the sets in a folder that is nearly called evals.
func (f *finder) misplaced(dir string) {
	if _, err := f.project.ResolveRead(dir); err != nil {
		return
	}
	for _, path := range f.list(dir) {
		if c := f.read(path); c.isSet() && f.isNew(path) {
			err := source.Errorf(c.set.Span, "labelled prompts are not read from %s/; rename it to evals", filepath.Base(dir))
			f.errs = append(f.errs, err)
		}
	}
}

// unread names the sets in some of a skill's folders where none is looked for.
func (f *finder) unread(dirs ...string) {
	for _, dir := range dirs {
		if _, err := f.project.ResolveRead(dir); err != nil || !f.project.IsFolder(dir) {
			continue
		}
		for _, path := range f.list(dir) {
			if !f.seen[path] && f.isStraySet(path) {
				f.skip(path, "labelled prompts are read from evals/ and evals/triggers/ only")
			}
		}
	}
}

// isStraySet reports whether a file is a set, and says so by its name, its folder's or its words.
func (f *finder) isStraySet(path string) bool {
	c := f.read(path)
	return c.isSet() && (isNamedAsSet(path) || suggestsTriggers(filepath.Base(filepath.Dir(path))) || wordingOf(c.file.Text).labelsPrompts())
}
