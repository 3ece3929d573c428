package lint

import (
	"context"
	"path"

	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
)

// affected tells which of a group's subjects a change can affect. Without --changed, that is every skill.
type affected struct {
	// skills has each of the group's skills, by the display path of its folder.
	skills map[string]bool
	// catalogs is keyed by the absolute path of each folder.
	catalogs map[string]bool
}

// skillAt returns the folder of the group's skill that a display path lies in, or "".
func (a affected) skillAt(file string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if _, isSkill := a.skills[dir]; isSkill {
			return dir
		}
		if dir == path.Dir(dir) || path.Base(dir) == ".." {
			return ""
		}
	}
}

func findAffected(ctx context.Context, from *selected, changes *selection.Changes) (_ map[*Group]affected, err error) {
	all := map[*Group]affected{}
	for _, g := range from.groups {
		all[g] = affected{skills: map[string]bool{}}
		for _, found := range g.Found {
			all[g].skills[path.Dir(found.Path)] = true
		}
	}
	if changes == nil {
		return all, nil
	}
	for _, g := range from.groups {
		r := reach{Group: g, project: from.cfg.Project, changes: changes}
		all[g], err = parallel.Await(ctx, func() (affected, error) { return r.find(ctx) })
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}
