package runner

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// narrow leaves each suite the cases that a change touches and that fall to this shard.
// Shards are dealt cases and not skills, so that one large suite is spread too.
func (s *session) narrow(ctx context.Context, suites []*suite) (*result.Shard, error) {
	changes, err := s.Subset.FindChanges(ctx, s.cfg.Project, s.Targets)
	if err != nil {
		return nil, err
	}
	var chosen []*cases.Case
	for _, st := range suites {
		for _, c := range st.cases {
			if changes == nil || s.isTouched(ctx, st.newEntry(c), changes) {
				chosen = append(chosen, c)
			}
		}
	}
	name := func(c *cases.Case) string {
		return fmt.Sprint(c.Path, c.Name, s.Mode, s.Agent, s.Models, s.Repeat, s.AllowStale)
	}
	content := func(d *selection.Digest) error { return s.addContent(ctx, d, suites) }
	own, shard, err := selection.Split(s.Subset, chosen, name, content)
	kept := map[*cases.Case]bool{}
	for _, c := range own {
		kept[c] = true
	}
	for _, st := range suites {
		st.cases = slices.DeleteFunc(slices.Clone(st.cases), func(c *cases.Case) bool { return !kept[c] })
	}
	return shard, err
}

// isTouched reports a change to a case, to its recordings or artifacts, to its configuration, or to
// anything that its agent is given or its assertions run.
func (s *session) isTouched(ctx context.Context, e *entry, changes *selection.Changes) bool {
	p := s.cfg.Project
	skills, complete := s.skillsOf(e)
	if !complete {
		return true // The change may have removed one, which planning reports.
	}
	if changes.TouchAnything() && asksOutside(ctx, e) {
		return true
	}
	places := append([]string{p.Abs(e.Path), p.Abs(e.folder)}, e.DependsOn...)
	for _, folder := range []string{e.Folder, e.Artifacts} {
		if folder != "" {
			places = append(places, p.Abs(folder))
		}
	}
	for _, fixture := range e.Fixtures {
		source := p.Abs(fixture.Source) // A file in it that git ignores may have changed at any time.
		places = append(places, source)
		places = append(places, slices.DeleteFunc(selection.FilesOf(source, p.Tree(source)), isLitter)...)
	}
	for _, found := range skills {
		places = append(places, found.Places...)
		places = append(places, filepath.Join(found.Dir, found.FileName))
	}
	reaches := s.reachesOf(ctx, e)
	if e.Scaffold != "" {
		if found, err := s.scaffoldOf(e); err == nil {
			reaches = append(reaches, found)
		}
	}
	for _, found := range reaches {
		if slices.ContainsFunc(changes.Deleted(), found.wouldHold) {
			return true
		}
		places = append(places, found.places...)
	}
	places = append(places, s.pluginPlaces(e)...)
	return changes.Touch(places...) || changes.TouchPolicy(e.suite.policy, p.Abs(e.suite.root)) || s.mayHaveLeftPlugin(skills, changes)
}

// asksOutside reports whether one of a case's assertions calls a provider, which may read any file.
func asksOutside(ctx context.Context, e *entry) bool {
	return slices.ContainsFunc(e.Assertions, func(a cases.Assertion) bool {
		check, err := a.Bind(ctx, e.suite.policy)
		return err == nil && check.AsksOutside() // Planning reports any error.
	})
}

// mayHaveLeftPlugin reports a change to a manifest or a marketplace above one of a case's skills that is in no plugin now.
func (s *session) mayHaveLeftPlugin(skills []discover.Skill, changes *selection.Changes) bool {
	return slices.ContainsFunc(skills, func(found discover.Skill) bool {
		isInPlugin := slices.ContainsFunc(found.Places, func(place string) bool { return cases.PluginAbove(s.cfg.Project, place) != nil })
		return !isInPlugin && changes.TouchAbove(found.Places, agent.PluginMarks()...)
	})
}

// reachesOf returns the reach of each assertion that can read the case's folder. Planning reports any error.
func (s *session) reachesOf(ctx context.Context, e *entry) []*reach {
	var all []*reach
	for _, a := range e.Assertions {
		check, err := a.Bind(ctx, e.suite.policy)
		if err != nil || !check.Reads("folder") {
			continue
		}
		if found, err := s.reachOf(e, a); err == nil {
			all = append(all, found)
		}
	}
	return all
}

// skillsOf returns the skills that a case installs, and whether all were found.
func (s *session) skillsOf(e *entry) (skills []discover.Skill, complete bool) {
	if owner := e.suite.owner; owner != nil {
		skills = append(skills, owner.Found)
	}
	for _, ref := range e.Skills {
		found, err := s.findSkill(e, ref)
		if err != nil {
			return skills, false
		}
		skills = append(skills, found)
	}
	return skills, true
}

// addContent adds what the whole run covers: configuration, cases, fixtures and skills.
// It leaves out what one shard may write before the next starts.
func (s *session) addContent(ctx context.Context, digest *selection.Digest, suites []*suite) error {
	p := s.cfg.Project
	files, written := map[string]bool{}, map[string]bool{}
	for _, st := range suites {
		digest.AddPolicy(p, st.policy)
		if evalDir := p.Abs(st.set.Dir); !project.Within(evalDir, p.Abs(st.root)) {
			written[evalDir] = true
		}
		for _, c := range st.cases {
			e := st.newEntry(c)
			written[p.Abs(e.folder)] = s.Mode == Live
			for _, file := range s.filesOf(ctx, e) {
				files[file] = true
			}
		}
	}
	maps.DeleteFunc(files, func(file string, _ bool) bool { return selection.LiesIn(written, file) })
	for _, st := range suites {
		for _, c := range st.cases {
			files[p.Abs(c.Path)] = true
		}
	}
	return digest.AddFiles(ctx, p, slices.Sorted(maps.Keys(files)))
}

// filesOf returns the absolute paths of the files in a case's own folder, recordings, fixtures, scripts and skills.
func (s *session) filesOf(ctx context.Context, e *entry) []string {
	p := s.cfg.Project
	files := selection.FilesOf(p.Abs(e.folder), p.Tree(e.folder))
	if e.Folder != "" {
		files = append(files, selection.FilesOf(p.Abs(e.Folder), p.Tree(e.Folder))...)
	}
	for _, fixture := range e.Fixtures {
		source := p.Abs(fixture.Source)
		files = append(files, source)
		files = append(files, selection.FilesOf(source, p.Tree(source))...)
	}
	for _, found := range s.reachesOf(ctx, e) {
		for name := range found.digests {
			files = append(files, filepath.Join(found.folder, name))
		}
	}
	skills, _ := s.skillsOf(e)
	for _, found := range skills {
		files = append(files, selection.FilesOf(found.Dir, found.Files)...)
	}
	return append(files, slices.DeleteFunc(s.pluginPlaces(e), func(place string) bool { return !p.IsFile(place) })...)
}
