package lint

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// siblingsOf returns the skills that a check of the whole project would see
// in a group's catalogs, and that no named path selects.
func (s *selected) siblingsOf(ctx context.Context, g *Group) ([]discover.Skill, error) {
	cfg := s.cfg
	var paths []string
	for dir := range g.catalogDirs() {
		if !s.covers(dir) && project.Within(cfg.Project.Root, dir) {
			paths = append(paths, discover.PathsToCatalog(cfg.Project, dir)...)
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	skills, _, err := cfg.Find(ctx, paths) // What is wrong beside the named paths is not this run's to tell.
	if err != nil {
		return nil, err
	}
	isSelected := map[string]bool{}
	for _, found := range slices.Concat(g.Found, g.guests) {
		isSelected[found.Files.Real()] = true
	}
	return slices.DeleteFunc(skills, func(found discover.Skill) bool {
		isIgnored := cfg.Checkout.Ignores(filepath.Join(found.Dir, found.FileName))
		return isSelected[found.Files.Real()] || isIgnored || cfg.Admit(g.Policy, found) != nil
	}), nil
}
