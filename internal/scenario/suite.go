package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// packName is the pack that holds this package's policy.
const packName = "scenario"

// A suite is the cases of one skill, or a folder of scenarios that has no owner.
type suite struct {
	name  string
	owner *skill.Skill
	// root is the skill's folder or that of the scenarios, and dir the folder that holds
	// scenarios and recordings. Both are relative to the working directory.
	root, dir string
	cases     []*cases.Case
	policy    *engine.Policy

	secrets  redact.Settings
	redactor func() (*redact.Redactor, error)
	// definitions holds a func() (*engine.Definition, error) for each name.
	definitions sync.Map
	// installed holds the files of each skill that a case installs, by its folder.
	installed map[string]map[string]input
}

func (s *session) newSuite(owner *skill.Skill, root string) (*suite, error) {
	st := &suite{name: root, owner: owner, root: root, dir: root, installed: map[string]map[string]input{}}
	if owner != nil {
		st.name, st.dir = owner.Label(), path.Join(root, cases.TestsFolder)
	}
	var err error
	if st.policy, err = s.cfg.Policy(root); err != nil {
		return nil, err
	}
	st.secrets.Environ = os.Environ()
	st.secrets.Home, _ = os.UserHomeDir() // Without a home folder there is none to hide.
	st.redactor = sync.OnceValues(func() (*redact.Redactor, error) { return redact.New(st.secrets) })
	return st, st.policy.DecodeParams("secrets", root, &st.secrets)
}

// decode evaluates one of the pack's definitions on a run.
func (st *suite) decode(ctx context.Context, name string, subject engine.Subject, target any) error {
	compile, _ := st.definitions.LoadOrStore(name, sync.OnceValues(func() (*engine.Definition, error) {
		return st.policy.Definition(ctx, packName, name, cases.Scope.Name, st.root)
	}))
	definition, err := compile.(func() (*engine.Definition, error))()
	if err != nil {
		return err
	}
	return definition.Decode(ctx, subject, target)
}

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
	add := func(owner *skill.Skill, root string, found []*cases.Case, mistake error) {
		st, err := s.newSuite(owner, root)
		if mistakes = append(mistakes, mistake, err); err == nil {
			st.cases = slices.DeleteFunc(found, func(c *cases.Case) bool {
				return c.Prompt == "" || isYAML(target) && p.Abs(c.Path) != p.Abs(target)
			})
			suites = append(suites, st)
		}
	}
	for _, found := range skills {
		owner := skill.Open(found)
		all, err := cases.Find(p, owner.Dir, cmp.Or(s.EvalDir, path.Join(".forge/skills", owner.Folder, "eval")))
		add(owner, owner.Dir, all, err)
	}
	for _, folder := range folders {
		all, err := cases.InFolder(p, folder)
		add(nil, p.Display(folder), all, err)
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
		if file, _ := tree.Read(name); file != nil && strings.Contains("\n"+file.Text, "\ninput:") && strings.Contains(file.Text, "user:") {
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

func isYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}
