// Package fix applies the edits of findings to files. It changes nothing else:
// a file keeps its encoding, each of its line ends, and its mode.
package fix

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/source"
)

// MaxPasses bounds the rounds of checking and fixing, since one fix can uncover or undo another.
const MaxPasses = 10

// A Set holds fixed files that are not written yet.
type Set struct {
	project *project.Project
	files   map[string]*staged // by display path
	// Skipped says, by path, why a file cannot be fixed.
	Skipped map[string]error
}

type staged struct {
	original, raw string
	file          *source.File
	rules         []string
}

// NewSet returns an empty set.
func NewSet(p *project.Project) *Set {
	return &Set{project: p, files: map[string]*staged{}, Skipped: map[string]error{}}
}

// Over returns a folder as it is after the fixes.
func (s *Set) Over(folder engine.Files) engine.Files { return overlay{folder, s} }

type overlay struct {
	engine.Files
	set *Set
}

func (o overlay) Read(name string) (*source.File, error) {
	file, err := o.Files.Read(name)
	if file != nil && o.set.files[file.Path] != nil {
		return o.set.files[file.Path].file, nil
	}
	return file, err
}

// Apply takes on each finding's edits, unless they touch those of an earlier one,
// and reports whether anything changed. The rest wait for the next check.
func (s *Set) Apply(findings []engine.Finding) bool {
	edits, rules := map[string][]engine.Edit{}, map[string][]string{}
	for _, finding := range findings {
		if slices.ContainsFunc(finding.Edits, func(e engine.Edit) bool {
			return slices.ContainsFunc(edits[e.At.Path], func(other engine.Edit) bool { return touch(e, other) })
		}) {
			continue
		}
		for _, edit := range finding.Edits {
			edits[edit.At.Path] = append(edits[edit.At.Path], edit)
			rules[edit.At.Path] = append(rules[edit.At.Path], finding.Rule)
		}
	}
	changed := false
	for path := range edits {
		file, err := s.stage(path)
		var raw string
		if err == nil {
			raw, err = edited(file, edits[path])
		}
		if err != nil {
			s.Skipped[path] = err
		} else if raw != file.raw {
			file.raw, file.file, file.rules = raw, source.FromString(path, raw), append(file.rules, rules[path]...)
			s.files[path], changed = file, true
		}
	}
	return changed
}

func touch(a, b engine.Edit) bool {
	aStart, aEnd := a.At.Offsets()
	bStart, bEnd := b.At.Offsets()
	return a.SaveAs == "" && b.SaveAs == "" && aStart <= bEnd && bStart <= aEnd
}

func (s *Set) stage(path string) (*staged, error) {
	if file := s.files[path]; file != nil {
		return file, nil
	}
	target, err := s.project.Resolve(path)
	if err != nil {
		return nil, err
	}
	raw, err := os.ReadFile(target)
	if err != nil {
		return nil, err
	}
	return &staged{original: string(raw), raw: string(raw), file: source.New(path, raw)}, nil
}

// Changes describes each changed file, sorted by path, with secrets masked as by [redact.Mask].
func (s *Set) Changes(secrets ...*redact.Redactor) []result.Fix {
	var fixes []result.Fix
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		f := s.files[path]
		before := source.FromString(path, f.original)
		var text strings.Builder
		for _, pair := range [][2]string{{before.Encoding, f.file.Encoding}, {before.LineEnd, f.file.LineEnd}} {
			if pair[0] != pair[1] {
				fmt.Fprintf(&text, "%s: %s → %s\n", path, pair[0], pair[1])
			}
		}
		old, fixed := redact.Mask(before.Text, secrets...), redact.Mask(f.file.Text, secrets...)
		text.Write(diff.Diff("a/"+path, []byte(old), "b/"+path, []byte(fixed)))
		slices.Sort(f.rules)
		fixes = append(fixes, result.Fix{Path: path, Rules: slices.Compact(f.rules), Diff: text.String()})
	}
	return fixes
}

// Texts returns the new text of each changed file, sorted by path.
func (s *Set) Texts() []string {
	var texts []string
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		texts = append(texts, s.files[path].file.Text)
	}
	return texts
}

// Write replaces each changed file atomically.
func (s *Set) Write() error {
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		if err := s.project.WriteFile(path, []byte(s.files[path].raw)); err != nil {
			return err
		}
	}
	return nil
}
