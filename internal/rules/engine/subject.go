package engine

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

// A Subject is one thing to check.
type Subject struct {
	// Scope is the name of its scope.
	Scope string
	// Facts is a value of the scope's Facts type.
	Facts any
	// At is where a finding is placed unless its rule says otherwise. Its path
	// names the subject, and selects the settings that apply.
	At Span
	// Files are what fileExists, grep and the like look at. It may be nil.
	Files Files
	// Display returns the path that a finding has for one of their names. If it is nil, names start at the folder of At.
	Display func(name string) string
	// Name, if set, is its inverse. It is needed where that folder may lie above the working directory.
	Name func(path string) string
	// NamesArePlaces puts a finding on a text at the file or folder of that name, if there is one.
	NamesArePlaces bool
	// Past is what the run compares the files with. It may be nil.
	Past Past
	// Only, if set, tells which rules of the scope apply to it.
	Only func(*Rule) bool
	// Missing, if set, says that the subject is required and is not there. It is the finding of each rule.
	Missing string
	// Members is how many things it is made of. A rule may have that many findings beyond the usual limit.
	Members int
	// Concurrent lets the rules run side by side, which pays for a large subject.
	Concurrent bool

	// Each run has its own copy of the subject, and notes here the rule
	// that it is at and the files that this rule has read, other than to search them.
	rule *Rule
	read []*File
}

// A Past is an earlier state of the files. Its paths are like those of a [Span].
type Past interface {
	// Touched reports whether anything may have changed at or below a path.
	Touched(path string) bool
	// Changes returns the sorted names of what was added, changed or deleted in a folder, from that folder.
	Changes(dir string) []string
	// Before returns a file as it was, or nil if there was none.
	Before(path string) (*File, error)
}

// PathOf returns the path of a name among its Files.
func (s *Subject) PathOf(name string) string {
	if s.Display != nil {
		return s.Display(name)
	}

	return path.Join(path.Dir(s.At.Path), name)
}

// nameOf is the inverse of [Subject.PathOf]. Where there is no way from its folder, it returns the path.
func (s *Subject) nameOf(file string) string {
	if s.Name != nil {
		return s.Name(file)
	}
	relative, err := filepath.Rel(s.PathOf("."), file)
	if err != nil {
		return file
	}
	return filepath.ToSlash(relative)
}

// Read returns a text file, or nil for a binary one, if the rule that is being evaluated may see it.
func (s *Subject) Read(name string) (*File, error) {
	file, err := s.admit(name)
	if file != nil && s.rule != nil {
		s.read = append(s.read, file)
	}
	return file, err
}

// admit is [Subject.Read] for a file that is only searched, and so need not be kept.
func (s *Subject) admit(name string) (*File, error) {
	file, err := s.Files.Read(name)
	if file != nil && s.rule != nil && s.rule.mayRead != nil {
		if err := s.rule.mayRead(file); err != nil {
			return nil, err
		}
	}
	return file, err
}

// Files is a folder. Names are relative to it, with forward slashes.
type Files interface {
	// Glob returns the sorted names of the files that match a pattern.
	Glob(pattern string) ([]string, error)
	// Size returns the size of a file or folder, or an error that is fs.ErrNotExist.
	Size(name string) (int64, error)
	// Read returns a text file, or nil for a binary one.
	Read(name string) (*File, error)
}

// ModeOf returns the mode of one of some files, with [fs.ModeSymlink] if its name is that
// of a link. It is an error if they have no method Mode, as those of a recording have not.
func ModeOf(files Files, name string) (fs.FileMode, error) {
	known, ok := files.(interface {
		Mode(name string) (fs.FileMode, error)
	})
	if !ok {
		return 0, fmt.Errorf("the mode of %s is not known here", name)
	}
	return known.Mode(name)
}

func (s *Subject) bind(run *expression.Run) {
	for _, field := range expression.Fields(reflect.TypeOf(s.Facts)) {
		run.Set(field.Name, field.Of(s.Facts))
	}
}
