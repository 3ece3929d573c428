package runner

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
)

// ofPlugins returns the skills that the plugins of a case have in the ref, whichever they have now.
func (earlier *earlierSkills) ofPlugins(ctx context.Context, e *entry) (skills []earlierSkill, err error) {
	for _, dir := range e.PluginDirs {
		found, err := earlier.ofPlugin(ctx, e, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, was := range found {
			if !slices.Contains(skills, was) {
				skills = append(skills, was)
			}
		}
	}
	return skills, nil
}

func (earlier *earlierSkills) ofPlugin(ctx context.Context, e *entry, dir string) (skills []earlierSkill, err error) {
	former, err := earlier.formerOf(ctx, dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, place := range cases.OpenPlugin(former.view, former.dir).Skills() {
		actual, err := former.view.RealPath(place)
		if err != nil {
			return nil, err
		}
		if place == former.dir {
			place = dir // The plugin is itself a skill, and may have had another name.
		}
		present := e.installedLike(place)
		was, err := earlier.copyOf(ctx, formerFolder{former.revision, actual}, present, e.suite.installed[present])
		if err != nil {
			return nil, err
		}
		skills = append(skills, was)
		names = append(names, filepath.Base(present))
	}
	for _, place := range cases.OpenPlugin(earlier.cfg.Project, dir).Skills() {
		if slices.Contains(names, filepath.Base(place)) {
			continue
		}
		was, err := earlier.ofUnlisted(ctx, e, former.revision, e.installedLike(place))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		skills = append(skills, was)
	}
	return skills, nil
}

// ofUnlisted returns the earlier version of a skill that its plugin's revision lacks: one that git ignores, or
// that has a repository of its own. Any other is new, and the error is then [fs.ErrNotExist].
func (earlier *earlierSkills) ofUnlisted(ctx context.Context, e *entry, ofPlugin *revision, dir string) (earlierSkill, error) {
	p := earlier.cfg.Project
	actual, err := p.RealPath(dir)
	switch {
	case err != nil:
		return earlierSkill{}, err
	case p.GitRoot(actual) != ofPlugin.root:
		return earlier.ofSkill(ctx, e, dir)
	case !earlier.isVersioned(ctx, dir):
		return earlierSkill{dir: dir, isSame: true}, nil
	}
	return earlierSkill{}, fs.ErrNotExist
}

// installedLike returns the folder of the installed skill that has the name of another folder, or else that folder.
func (e *entry) installedLike(place string) string {
	for _, dir := range e.job.Skills {
		if filepath.Base(dir) == filepath.Base(place) {
			return dir
		}
	}
	return place
}
