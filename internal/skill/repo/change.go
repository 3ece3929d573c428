package repo

import (
	"reflect"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// A Change is what has happened in a folder since the ref of --changed.
type Change struct {
	// Changed is whether anything in it was added, changed or deleted. Without `--changed` it is false.
	Changed bool `expr:"changed" lazy:"NeedChanges"`
	// Changes are the names of those files, from its folder.
	Changes []string `expr:"changes" lazy:"NeedChanges"`

	path    string
	past    engine.Past
	compare sync.Once
}

// NeedChanges fills Changed and Changes.
func (c *Change) NeedChanges() {
	c.compare.Do(func() {
		if c.past != nil {
			c.Changed, c.Changes = c.past.Touched(c.path), c.past.Changes(c.path)
		}
	})
}

// NeedChanged fills Changed.
func (f *File) NeedChanged() {
	f.fill(&f.Changed, func() error {
		f.Changed = f.shelf.past != nil && f.shelf.past.Touched(f.loaded.Path)
		return nil
	})
}

// NeedBase fills Base.
func (f *File) NeedBase() {
	f.fill(&f.Base, func() error {
		if f.shelf.past == nil || f.isBase {
			return nil
		}
		before, err := f.shelf.past.Before(f.loaded.Path)
		if before != nil {
			f.Base = f.shelf.holding(f.Name, before)
			f.Base.isBase = true
		}
		return err
	})
}

// IsOnChange reports whether what a rule finds rests on what differs from the ref of --changed.
func IsOnChange(policy *engine.Policy, rule *engine.Rule) bool {
	for _, fact := range []reflect.Type{reflect.TypeFor[File](), reflect.TypeFor[Plugin](), reflect.TypeFor[Repo]()} {
		for _, field := range []string{"changed", "changes", "base"} {
			if !rule.Builtin && policy.Names(rule, fact, field) {
				return true
			}
		}
	}
	return false
}
