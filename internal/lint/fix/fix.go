// Package fix applies the edits of findings to files. It changes nothing else:
// a file keeps its encoding, each of its line ends, and its mode. Whichever pack
// asks for it, no text is saved whose encoding was guessed, and no host loses a skill.
package fix

import (
	"cmp"
	"errors"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// MaxPasses bounds the rounds of checking and fixing, since one fix can uncover or undo another.
const MaxPasses = 10

// A Set holds fixed files that are not written yet.
type Set struct {
	project *project.Project
	files   map[string]*staged // by display path
	// firstRead holds the bytes that each of them had, by its real path.
	firstRead map[string]string
	// fixed is the project as it is with those files.
	fixed *project.Project
	// Encoding, if set, is what a file is converted from if it needs a fix and its encoding is a guess.
	Encoding *Encoding
	// Spares, if set, tells the files that no fix may change, by their display paths.
	Spares func(path string) bool
	// Skipped says, by path, why a file cannot be fixed. Such a file is left as it is.
	Skipped map[string]error
}

type staged struct {
	// original is the file as it was first checked, and file is what the fixes have made of it.
	original, file *source.File
	rules          []string
}

// NewSet returns an empty set.
func NewSet(p *project.Project) *Set {
	return &Set{
		project: p, fixed: p, files: map[string]*staged{},
		firstRead: map[string]string{}, Skipped: map[string]error{},
	}
}

// Project returns the project as it is after the fixes that have been taken on so far.
func (s *Set) Project() *project.Project { return s.fixed }

// Over returns a folder as it is in [Set.Project].
func (s *Set) Over(folder *project.Tree) *project.Tree { return folder.In(s.fixed) }

// refresh brings [Set.Project] up to date.
func (s *Set) refresh() {
	texts := map[string]string{}
	for path, f := range s.files {
		texts[path] = f.file.Raw
	}
	s.fixed = s.project.WithTexts(texts)
}

// Apply takes on each finding's edits, unless they are unsafe or touch those of an earlier
// one, and reports whether anything changed. The rest wait for the next check.
func (s *Set) Apply(findings []engine.Finding) bool {
	defer s.refresh()
	edits, rules := map[string][]engine.Edit{}, map[string][]string{}
	overlaps := func(e engine.Edit) bool {
		return slices.ContainsFunc(edits[e.At.Path], func(other engine.Edit) bool { return touch(e, other) })
	}
	var hosts hostCheck
	changed := false
	for _, finding := range repairsFirst(findings) {
		if guessed := guessedFiles(finding.Edits); len(guessed) > 0 {
			changed = s.convert(guessed, finding.Rule) || changed
			continue
		}
		if slices.ContainsFunc(finding.Edits, overlaps) || s.objection(finding.Edits) != "" || hosts.isHarmedBy(finding.Edits, edits) {
			continue
		}
		for _, edit := range finding.Edits {
			edits[edit.At.Path] = append(edits[edit.At.Path], edit)
			rules[edit.At.Path] = append(rules[edit.At.Path], finding.Rule)
		}
	}
	for path := range edits {
		changed = s.edit(path, edits[path], rules[path]) || changed
	}
	return changed
}

// repairsFirst puts the findings that a host minds before the others of their file. While
// a host drops a skill for one cause, it would not show that a fix gives it another.
func repairsFirst(findings []engine.Finding) []engine.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b engine.Finding) int {
		return cmp.Or(cmp.Compare(a.At.Path, b.At.Path), min(len(b.Effect), 1)-min(len(a.Effect), 1))
	})
}

// convert makes UTF-8 of the files if their encoding was named, and reports whether anything changed.
func (s *Set) convert(files []*source.File, rule string) (changed bool) {
	for _, file := range files {
		if s.Encoding == nil || s.files[file.Path] != nil || s.Skipped[file.Path] != nil {
			continue
		}
		text, err := s.Encoding.decode(file)
		if err != nil {
			s.skip(file.Path, err)
			continue
		}
		changed = s.stage(file, text, rule) || changed
	}
	return changed
}

// edit makes the edits of one file, and reports whether anything changed.
func (s *Set) edit(path string, edits []engine.Edit, rules []string) bool {
	checked := edits[0].At.File()
	if checked == nil || s.Skipped[path] != nil {
		return false
	}
	if slices.ContainsFunc(edits, func(e engine.Edit) bool { return e.At.File() == nil || e.At.File().Raw != checked.Raw }) {
		return s.skip(path, project.ErrChanged)
	}
	raw, err := edited(checked, edits)
	if err == nil {
		err = checkStillParses(checked, raw)
	}
	if err != nil {
		return s.skip(path, err)
	}
	return s.stage(checked, raw, rules...)
}

// stage holds raw in place of a checked file, and reports whether anything changed.
func (s *Set) stage(checked *source.File, raw string, rules ...string) bool {
	path := checked.Path
	if _, err := s.project.Resolve(path); err != nil {
		return s.skip(path, err)
	}
	if s.files[path] == nil && s.showsFixesOfAnotherPath(checked) {
		return false // Its finding stays, and the next run fixes it.
	}
	f := cmp.Or(s.files[path], &staged{original: checked, file: checked})
	if f.file.Raw != checked.Raw {
		return s.skip(path, project.ErrChanged)
	}
	if raw == checked.Raw {
		return false
	}
	f.file = source.FromString(path, raw)
	f.rules = append(f.rules, rules...)
	s.files[path] = f
	s.firstRead[checked.Origin] = f.original.Raw
	return true
}

// showsFixesOfAnotherPath reports whether a file was checked with the fixes that it got by way of
// another link. Further ones could not be saved, since the disk does not hold what they are for.
func (s *Set) showsFixesOfAnotherPath(checked *source.File) bool {
	raw, isFixed := s.firstRead[checked.Origin]
	return isFixed && raw != checked.Raw
}

// skip gives up on a file, and reports whether that undoes any fix.
func (s *Set) skip(path string, cause error) bool {
	if located, ok := errors.AsType[*project.Error](cause); ok {
		cause = located.Err // The path is the key.
	}
	undone := s.files[path] != nil
	delete(s.files, path)
	s.Skipped[path] = cause
	return undone
}
