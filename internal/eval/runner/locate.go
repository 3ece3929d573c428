package runner

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// locate returns the skills that a target names or holds, and the folders of scenarios outside them.
func (s *session) locate(ctx context.Context, target string) (skills []discover.Skill, folders []string, err error) {
	p := s.cfg.Project
	dir := p.Abs(target)
	info, err := p.Stat(dir)
	if err != nil {
		skills, err = s.locateByName(ctx, target)
		return skills, nil, err
	}
	skills, problems, err := s.cfg.Find(ctx, []string{target})
	if err != nil {
		return nil, nil, err
	}
	s.noteProblems(problems)
	if liesInSkill(skills, dir) {
		return skills, nil, nil
	}
	if !info.IsDir() && cases.IsYAML(target) {
		return nil, []string{filepath.Dir(dir)}, nil
	}
	if len(skills) == 0 && discover.HasSkillFile(p, dir) { // One that is named runs although it is excluded.
		skills, err = s.locateByName(ctx, target)
		return skills, nil, err
	}
	tree := p.Tree(dir)
	s.noteExcluded(dir, tree.Names(), skills)
	for _, name := range tree.Names() {
		folder := filepath.Join(dir, path.Dir(name))
		if !cases.IsYAML(name) || folder != dir && !cases.HoldsScenarios(folder) {
			continue
		}
		if slices.Contains(folders, folder) || s.cfg.Excluded(folder) || liesInSkill(skills, folder) || isOfSomeSkill(p, dir, folder) {
			continue
		}
		// Other tools keep YAML in such folders too.
		if file, _ := tree.Read(name); file != nil && cases.LooksLikeScenario(file) {
			folders = append(folders, folder)
		}
	}
	if len(skills)+len(folders) == 0 && !s.hasExcluded {
		// A folder without skills may share its name with one.
		skills, _ = s.locateByName(ctx, target)
	}
	return skills, folders, nil
}

// locateByName returns the one skill with a name, and tells what the checkout lacks of it.
func (s *session) locateByName(ctx context.Context, name string) ([]discover.Skill, error) {
	one, err := discover.One(s.cfg.Project, name)
	if err != nil {
		return nil, err
	}
	_, problems, err := s.cfg.Find(ctx, []string{one.Path})
	s.noteProblems(problems)
	return []discover.Skill{one}, err
}

// noteExcluded tells of the folders of cases, among some names in a folder, that the configuration
// excludes. The skills that were found run all their own.
func (s *session) noteExcluded(dir string, names []string, skills []discover.Skill) {
	var excluded []string
	for _, name := range names {
		isList := cases.IsNamedLikeList(name)
		if !isList && !cases.IsYAML(name) {
			continue
		}
		file := filepath.Join(dir, name)
		folder := s.cfg.Project.Display(filepath.Dir(file))
		isCase := isList || cases.HoldsScenarios(folder)
		isOwn := func(found discover.Skill) bool { return found.Dir == filepath.Dir(filepath.Dir(file)) }
		if isCase && !slices.Contains(excluded, folder) && s.cfg.Excluded(file) && !slices.ContainsFunc(skills, isOwn) {
			excluded = append(excluded, folder)
		}
	}
	if len(excluded) > 0 {
		s.note("the cases in %s are left out by exclude; name a skill to run its own", source.Some(excluded, 5))
		s.hasExcluded = true
	}
}

func (s *session) noteProblems(problems []discover.Problem) {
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
}

// isOfSomeSkill reports whether a folder lies in a skill at or below top, even one that the search has left out.
func isOfSomeSkill(p *project.Project, top, folder string) bool {
	for dir := folder; project.Within(top, dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if discover.HasSkillFile(p, dir) {
			return true
		}
	}
	return false
}

func liesInSkill(skills []discover.Skill, dir string) bool {
	return slices.ContainsFunc(skills, func(found discover.Skill) bool { return project.Within(found.Dir, dir) })
}
