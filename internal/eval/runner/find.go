package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// findSuites returns the suites of the targets, with the cases that the options select.
func (s *session) findSuites(ctx context.Context) ([]*suite, error) {
	if len(s.Targets) == 0 {
		s.Targets = []string{"."}
	}
	if len(s.Draft.Prompts) > 0 {
		st, err := s.draftSuite(ctx)
		return []*suite{st}, err
	}
	var suites []*suite
	for _, target := range s.Targets {
		found, err := s.suitesOf(ctx, target)
		if err != nil {
			return nil, err
		}
		if found, err = s.withCases(target, found); err != nil {
			return nil, err
		}
		for _, st := range found {
			if i := slices.IndexFunc(suites, func(other *suite) bool { return other.root == st.root }); i >= 0 {
				suites[i].cases = append(suites[i].cases, slices.DeleteFunc(st.cases, func(c *cases.Case) bool {
					return slices.ContainsFunc(suites[i].cases, func(other *cases.Case) bool { return other.Path == c.Path })
				})...)
			} else {
				suites = append(suites, st)
			}
		}
	}
	return s.filter(suites)
}

// withCases returns those of a target's suites that have a case to run, and notes what is
// left out. A target without any is a mistake.
func (s *session) withCases(target string, suites []*suite) (kept []*suite, err error) {
	var idle []string
	for _, st := range suites {
		var promptless []string
		for _, c := range st.all {
			if c.Prompt == "" {
				promptless = append(promptless, c.Name)
			}
		}
		if len(promptless) > 0 && !cases.IsYAML(target) {
			s.note("%s has no prompt for %s, so only skillcheck run checks that", st.name, source.Some(promptless, 5))
		}
		if st.owner != nil {
			for _, name := range cases.Misplaced(st.owner.Found.Files) {
				s.warn("%s is not read; scenarios belong in %s/, and cases.json and evals.json in evals/", path.Join(st.root, name), cases.TestsFolder)
			}
		}
		if len(st.cases) > 0 {
			kept = append(kept, st)
		} else {
			idle = append(idle, st.name)
		}
	}
	if len(kept) == 0 {
		advice := fmt.Sprintf("no case with a prompt was found for %s; write one in %s/, or record one with --record --prompt TEXT",
			target, cases.TestsFolder)
		causes := append([]string{advice}, s.warnings...)
		for _, problem := range s.unsearched {
			causes = append(causes, problem.Err().Error())
		}
		return nil, errors.New(strings.Join(causes, "\n"))
	} else if len(idle) > 0 {
		s.note("no case was found for %d of the skills under %s: %s", len(idle), target, source.Some(idle, 5))
	}
	return kept, nil
}

// suitesOf returns the suites at or under a target. The file of a scenario selects that case alone.
func (s *session) suitesOf(ctx context.Context, target string) ([]*suite, error) {
	p := s.cfg.Project
	skills, folders, err := s.locate(ctx, target)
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
				return c.Prompt == "" || cases.IsYAML(target) && !sameFile(p.Abs(c.Path), p.Abs(target))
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
func (s *session) locate(ctx context.Context, target string) (skills []discover.Skill, folders []string, err error) {
	p := s.cfg.Project
	dir := p.Abs(target)
	info, err := os.Stat(dir)
	if err != nil {
		one, err := discover.One(p, target)
		return []discover.Skill{one}, nil, err
	}
	skills, problems, err := s.cfg.Find(ctx, []string{target})
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range problems {
		switch {
		case problem.Unchecked:
			s.unsearched = append(s.unsearched, problem)
		case problem.AmongSkills && problem.Kind != discover.Ignored:
			s.warn("%s was not searched: %s", problem.Path, problem.Message)
		default:
			s.note("%s was not searched: %s", problem.Path, problem.Message)
		}
	}
	if slices.ContainsFunc(skills, func(found discover.Skill) bool { return project.Within(found.Dir, dir) }) {
		return skills, nil, nil
	} else if !info.IsDir() && cases.IsYAML(target) {
		return nil, []string{filepath.Dir(dir)}, nil
	}
	tree := p.Tree(dir)
	for _, name := range tree.Names() {
		folder := filepath.Join(dir, path.Dir(name))
		if !cases.IsYAML(name) || slices.Contains(folders, folder) || s.cfg.Excluded(folder) ||
			folder != dir && !slices.Contains([]string{cases.TestsFolder, "scenarios"}, strings.ToLower(filepath.Base(folder))) ||
			slices.ContainsFunc(skills, func(found discover.Skill) bool { return project.Within(found.Dir, folder) }) {
			continue
		}
		// Other tools keep YAML in such folders too.
		if file, _ := tree.Read(name); file != nil && cases.LooksLikeScenario(file) {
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

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}
