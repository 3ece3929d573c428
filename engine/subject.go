package engine

import (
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
	// Concurrent lets the rules run side by side, which pays for a large subject.
	Concurrent bool

	// Each run has its own copy of the subject, and notes here the rule
	// that it is at and the files whose text that rule has taken.
	rule  *Rule
	texts []*File
}

// read returns a text file, or nil for a binary one, if the rule may see it.
func (s *Subject) read(name string) (*File, error) {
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

func (s *Subject) bind(run *expression.Run) {
	for _, field := range expression.Fields(reflect.TypeOf(s.Facts)) {
		run.Set(field.Name, field.Of(s.Facts))
	}
}
