package runner

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// filter keeps the cases that the options select. A filter that selects nothing is a mistake.
func (s *session) filter(suites []*suite) ([]*suite, error) {
	var all []*cases.Case
	var names []string
	for _, st := range suites {
		if err := st.checkNames(); err != nil {
			return nil, err
		}
		for _, c := range st.cases {
			all = append(all, c)
			names = append(names, c.Name)
		}
	}
	for _, pattern := range s.Cases {
		if !slices.ContainsFunc(all, func(c *cases.Case) bool { return isNamed(c, pattern) }) {
			hint := cmp.Or(source.DidYouMean(pattern, names), "; there are "+source.Shorten(strings.Join(names, ", "), 200))
			return nil, fmt.Errorf("no case is named %q%s", pattern, hint)
		}
	}
	suites = slices.DeleteFunc(suites, func(st *suite) bool {
		st.cases = slices.DeleteFunc(st.cases, func(c *cases.Case) bool { return !s.selects(c) })
		return len(st.cases) == 0
	})
	if len(suites) == 0 {
		return nil, fmt.Errorf("no selected case has the split %s", s.Split)
	}
	return suites, nil
}

func (s *session) selects(c *cases.Case) bool {
	return (s.Split == "" || c.Split == s.Split) &&
		(len(s.Cases) == 0 || slices.ContainsFunc(s.Cases, func(pattern string) bool { return isNamed(c, pattern) }))
}

// isNamed reports that a name or a glob fits a case's name, or that of its scenario's file or its own folder.
func isNamed(c *cases.Case, pattern string) bool {
	names := []string{c.Name, fileName(c)}
	if c.Folder != "" {
		names = append(names, path.Base(c.Folder))
	}
	return slices.ContainsFunc(names, func(name string) bool {
		matched, _ := path.Match(pattern, name) // A malformed glob can still be a name.
		return matched || name == pattern
	})
}

// fileName returns the name under which a case's recordings are filed. That of a
// scenario is its file's, so that its name can be reworded.
func fileName(c *cases.Case) string {
	if c.Format == cases.FormatScenario {
		return strings.TrimSuffix(path.Base(c.Path), path.Ext(c.Path))
	}
	return c.Name
}

// checkNames refuses two cases that would share their results or their recordings.
func (st *suite) checkNames() error {
	taken := map[string]*cases.Case{}
	for _, c := range st.cases {
		for _, key := range []string{"name " + c.Name, "folder " + st.recordingsOf(c)} {
			if other := taken[key]; other != nil {
				return source.Errorf(c.Span, "the case at %s:%d has this name too, or a file's name just like it; rename one",
					other.Path, other.Line)
			}
			taken[key] = c
		}
	}
	return nil
}
