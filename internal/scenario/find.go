package scenario

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// findSuites returns the suites of the targets, with the cases that the options select.
func (s *session) findSuites() ([]*suite, error) {
	if len(s.Targets) == 0 {
		s.Targets = []string{"."}
	}
	if len(s.Draft.Prompts) > 0 {
		st, err := s.draftSuite()
		return []*suite{st}, err
	}
	var suites []*suite
	for _, target := range s.Targets {
		found, err := s.suitesOf(target)
		if err != nil {
			return nil, err
		}
		for _, st := range found {
			if i := slices.IndexFunc(suites, func(other *suite) bool { return other.root == st.root }); i >= 0 {
				suites[i].cases = append(suites[i].cases, slices.DeleteFunc(st.cases, func(c *cases.Case) bool {
					return slices.ContainsFunc(suites[i].cases, func(other *cases.Case) bool { return other.Path == c.Path })
				})...)
			} else if len(st.cases) > 0 {
				suites = append(suites, st)
			}
		}
	}
	if len(suites) == 0 {
		return nil, fmt.Errorf("no case with a prompt was found for %s; write one in %s/, or record one with --record --prompt TEXT",
			strings.Join(s.Targets, ", "), cases.TestsFolder)
	}
	return s.filter(suites)
}

// suitesOf returns the suites at or under a target. The file of a scenario selects that case alone.
func (s *session) suitesOf(target string) ([]*suite, error) {
	p := s.cfg.Project
	skills, folders, err := s.locate(target)
	if err != nil {
		return nil, err
	}
	var suites []*suite
	var mistakes []error
	add := func(owner *skill.Skill, root string) {
		st, err := s.newSuite(owner, root)
		if err == nil {
			err = st.read(p)
			st.cases = slices.DeleteFunc(slices.Clone(st.all), func(c *cases.Case) bool {
				return c.Prompt == "" || isYAML(target) && !sameFile(p.Abs(c.Path), p.Abs(target))
			})
		}
		suites, mistakes = append(suites, st), append(mistakes, err)
	}
	for _, found := range skills {
		owner := skill.Open(found)
		add(owner, owner.Dir)
	}
	for _, folder := range folders {
		add(nil, p.Display(folder))
	}
	return suites, errors.Join(mistakes...)
}

// locate returns the skills that a target names or holds, and the folders of scenarios outside them.
func (s *session) locate(target string) (skills []discover.Skill, folders []string, err error) {
	p := s.cfg.Project
	dir := p.Abs(target)
	info, err := os.Stat(dir)
	if err != nil {
		one, err := discover.One(p, target)
		return []discover.Skill{one}, nil, err
	}
	policy, err := s.cfg.Policy(target)
	if err != nil {
		return nil, nil, err
	}
	excluded := func(abs string) bool { return policy.Excluded(p.Display(abs)) }
	skills, problems, err := discover.Find(p, []string{target}, excluded)
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range problems {
		s.warnings = append(s.warnings, problem.Path+" was not searched: "+problem.Message)
	}
	if slices.ContainsFunc(skills, func(found discover.Skill) bool { return project.Within(found.Dir, dir) }) {
		return skills, nil, nil
	} else if !info.IsDir() && isYAML(target) {
		return nil, []string{filepath.Dir(dir)}, nil
	}
	tree := p.Tree(dir)
	for _, name := range tree.Names() {
		folder := filepath.Join(dir, path.Dir(name))
		if !isYAML(name) || slices.Contains(folders, folder) || excluded(folder) ||
			folder != dir && !slices.Contains([]string{cases.TestsFolder, "scenarios"}, filepath.Base(folder)) ||
			slices.ContainsFunc(skills, func(found discover.Skill) bool { return project.Within(found.Dir, folder) }) {
			continue
		}
		// Other tools keep YAML in such folders too.
		if file, _ := tree.Read(name); file != nil && scenarioSign().MatchString(file.Text) {
			folders = append(folders, folder)
		}
	}
	if len(skills)+len(folders) == 0 {
		// A folder without skills may share its name with one.
		if one, err := discover.One(p, target); err == nil {
			skills = append(skills, one)
		}
	}
	return skills, folders, nil
}

// scenarioSign matches a prompt in block or flow style, or else assertions, so that a misspelt key is reported.
var scenarioSign = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?ms)(?:^|[{,]\s*)"?input"?:.*user"?:|^asserts:`)
})

func isYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}
