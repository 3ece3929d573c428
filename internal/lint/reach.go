package lint

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A reach tells which of a group's skills and catalogs some changes can affect.
type reach struct {
	*Group
	project *project.Project
	changes *selection.Changes
}

func (r reach) find(ctx context.Context) (affected, error) {
	unloaded := func(found discover.Skill) *skill.Skill { return skill.New(found, found.Files) }
	skills, catalogs, err := r.Open(ctx, r.project, 0, unloaded)
	if err != nil {
		return affected{}, err
	}
	skillRules, catalogRules := r.houseRules(skill.Scope.Name), r.houseRules(skill.CatalogScope.Name)
	shared := r.readsAcrossSkills()
	if shared || len(catalogRules) > 0 {
		for _, s := range skills {
			s.Load().Release()
		}
	}

	skillDirs, catalogDirs := map[string]bool{}, map[string]bool{}
	for _, c := range catalogs {
		catalogDirs[c.Dir] = r.changes.Touch(c.Dir) || r.touchReads(ctx, catalogRules, c.Dir, c.Subject)
	}
	touched, err := parallel.Map(ctx, 0, skills, func(s *skill.Skill) bool {
		if !shared {
			defer s.Release()
		}
		if shared && catalogDirs[s.Catalog.Dir] {
			return true
		}
		return r.touchSkill(s) || r.touchReads(ctx, skillRules, s.Found.Files.Real(), s.Subject)
	})
	for i, s := range skills {
		skillDirs[s.Dir] = touched[i]
	}
	return affected{skills: skillDirs, catalogs: catalogDirs}, err
}

func (r reach) touchSkill(s *skill.Skill) bool {
	places := s.Found.Places
	return r.changes.Touch(places...) || r.changes.Touch(filepath.Join(s.Found.Dir, s.FileName)) ||
		r.changes.TouchPolicy(r.Policy, places...) || r.changes.TouchAbove(places, baseline.FileName) ||
		r.changes.Touch(s.Surroundings()...)
}

// houseRules returns the rules of a scope that are not built in. Only they can name any file.
func (r reach) houseRules(scope string) []*engine.Rule {
	return slices.DeleteFunc(r.Policy.Rules(), func(rule *engine.Rule) bool { return rule.Builtin || rule.Scope != scope })
}

// touchReads reports a change to anything that some rules look at when they check a
// subject, whose files lie in dir. A rule that sees only unchanged files says what it
// said before. What a provider looks at cannot be seen.
func (r reach) touchReads(ctx context.Context, rules []*engine.Rule, dir string, subject func() engine.Subject) bool {
	watchable := slices.DeleteFunc(slices.Clone(rules), r.Policy.CallsProvider)
	if len(watchable) < len(rules) && r.changes.TouchAnything() {
		return true
	}
	if len(watchable) == 0 {
		return false
	}
	watched := subject()
	files := selection.Watch(watched.Files)
	watched.Past = r.changes.Past(ctx)
	watched.Files = files
	r.Policy.CheckRules(ctx, watched, watchable...)
	return files.Touched(r.changes, dir)
}
