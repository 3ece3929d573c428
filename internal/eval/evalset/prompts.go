package evalset

import (
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/prompts"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Prompts is [prompts.Find] for the set's skill, of which alone tells whether its catalog holds no other.
// It is an error if the checkout lacks a place that is searched.
func (s *Set) Prompts(alone bool) ([]*prompts.Set, []prompts.Skipped, error) {
	p := s.Project
	dir := p.Abs(s.SkillDir())
	places := []string{p.Abs(s.File(TriggersFile))}
	for above := range project.Upward(dir) {
		if project.Within(p.Root, above) {
			places = append(places, filepath.Join(above, cases.EvalsFolder))
		}
	}
	if err := s.cfg.Checkout.CheckHas(slices.DeleteFunc(places, s.cfg.Excluded)...); err != nil {
		return nil, nil, err
	}
	return prompts.Find(p, prompts.Owner{Name: s.Name, Dir: dir, EvalDir: s.Dir, Alone: alone})
}
