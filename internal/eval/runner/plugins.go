package runner

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// pluginSuite returns the suite of a plugin's cases for claude plugin eval, or nil if it has none.
// Those of a plugin that is itself a skill are in that skill's suite.
func (s *session) pluginSuite(plugin *cases.Plugin) (*suite, error) {
	if plugin.IsSkill() {
		return nil, nil
	}
	found, foreign, err := plugin.Cases()
	if len(foreign) > 0 {
		s.note("without graders, these are no cases for claude plugin eval: %s", source.Some(foreign, 3))
	}
	if err != nil || len(found) == 0 {
		return nil, err
	}
	st, err := s.newSuite(nil, s.cfg.Project.Display(plugin.Dir))
	if err != nil {
		return nil, err
	}
	st.name = plugin.Name()
	st.all, st.cases = found, slices.Clone(found)
	return st, nil
}

// suiteAround returns a plugin's suite with the cases that a target in its eval folder selects, or nil if there are none.
func (s *session) suiteAround(target string) (*suite, error) {
	dir := s.cfg.Project.Abs(target)
	if !s.cfg.Project.Exists(dir) {
		return nil, nil // It may be the name of a skill.
	}
	for _, plugin := range s.pluginsAbove(dir) {
		if !project.Within(plugin.EvalDir, dir) {
			continue
		}
		st, err := s.pluginSuite(plugin)
		if st == nil {
			return nil, err
		}
		st.cases = s.foldersAt(dir, st.all)
		if len(st.cases) > 0 {
			return st, nil
		}
		if plugin.HoldsNoCases(dir) {
			return nil, fmt.Errorf("no case is read from %s; the folders results and mocks are the CLI's own", target)
		}
	}
	return nil, nil
}

// foldersAt returns the cases whose own folder is at, below or above an absolute path.
func (s *session) foldersAt(place string, all []*cases.Case) []*cases.Case {
	return slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool {
		folder := s.cfg.Project.Abs(c.Folder)
		return c.Folder == "" || !project.Within(place, folder) && !project.Within(folder, place)
	})
}

// pluginsOf returns the plugins that have one of a target's skills, or whose cases lie under it.
func (s *session) pluginsOf(target string, skills []discover.Skill) []*cases.Plugin {
	plugins := s.pluginsWith(skills...)
	dir := s.cfg.Project.Abs(target)
	for _, name := range s.cfg.Project.Tree(dir).Names() {
		file := filepath.Join(dir, name)
		isFixture := slices.ContainsFunc(strings.Split(name, "/"), isFixtureFolder)
		if cases.IsPluginCaseFile(path.Base(name)) && !isFixture && !s.cfg.Excluded(file) {
			plugins = s.addOwner(plugins, file, func(plugin *cases.Plugin) bool { return project.Within(plugin.EvalDir, file) })
		}
	}
	return plugins
}

// pluginsWith returns the plugins that have an eval folder and one of the skills.
func (s *session) pluginsWith(skills ...discover.Skill) (plugins []*cases.Plugin) {
	for _, found := range skills {
		for _, place := range found.Places {
			plugins = s.addOwner(plugins, place, func(plugin *cases.Plugin) bool { return slices.Contains(plugin.Skills(), place) })
		}
	}
	return plugins
}

// addOwner adds the nearest plugin above a place that owns it, unless that is known.
func (s *session) addOwner(known []*cases.Plugin, place string, owns func(*cases.Plugin) bool) []*cases.Plugin {
	above := s.pluginsAbove(place)
	i := slices.IndexFunc(above, owns)
	if i < 0 || slices.ContainsFunc(known, func(other *cases.Plugin) bool { return other.Dir == above[i].Dir }) {
		return known
	}
	return append(known, above[i])
}

// isFixtureFolder reports whether a folder of this name holds samples or copies of plugins, and not the project's own.
func isFixtureFolder(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"fixture", "fixtures", "testdata"}, name)
}

// pluginsAbove returns, from the nearest, the folders of the project above a path that have an eval folder.
func (s *session) pluginsAbove(place string) []*cases.Plugin {
	var plugins []*cases.Plugin
	for dir := filepath.Dir(place); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := s.cfg.Project.ResolveRead(dir); err != nil {
			break
		}
		plugin := cases.OpenPlugin(s.cfg.Project, dir)
		if s.cfg.Project.IsFolder(plugin.EvalDir) {
			plugins = append(plugins, plugin)
		}
	}
	return plugins
}

// isTestedByPlugin reports whether a suite's skill is one that the cases of another suite install as their plugin's.
func (s *session) isTestedByPlugin(st *suite, suites []*suite) bool {
	if st.owner == nil {
		return false
	}
	p := s.cfg.Project
	return slices.ContainsFunc(suites, func(other *suite) bool {
		isPlugin := other.owner == nil && len(other.cases) > 0 && other.cases[0].Format == cases.FormatPlugin
		return isPlugin && project.Within(p.Abs(other.root), p.Abs(st.root))
	})
}

// noteModels tells of the models that cases were written for, when the agent runs with its default.
func (s *session) noteModels(suites []*suite) {
	if s.Mode != Live || len(s.Models) > 0 {
		return
	}
	for _, st := range suites {
		for _, c := range st.cases {
			if c.Model != "" {
				s.note("%s has cases that name the model %s, and ran with the agent's default; choose with --models", st.name, c.Model)
			}
		}
	}
}
