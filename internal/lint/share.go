package lint

import (
	"context"
	"path"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// A share is the part of what was selected that one run reports on, given --changed and --shard.
type share struct {
	// files are the SKILL.md of each skill that it checks, and own their folders.
	files []string
	own   map[string]bool
	// shard is nil unless the run is one of several.
	shard    *result.Shard
	affected map[*Group]affected
	// changes is nil without --changed.
	changes *selection.Changes
	// isWhole is whether nothing narrows the run.
	isWhole bool
}

// narrow finds what a change can affect, and deals that out among the shards.
func narrow(ctx context.Context, from *selected, options selection.Options, noBaseline bool) (*share, error) {
	changes, err := options.FindChanges(ctx, from.cfg.Project, from.paths)
	if err != nil {
		return nil, err
	}
	affected, err := findAffected(ctx, from, changes)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, g := range from.groups {
		for _, found := range g.Found {
			if affected[g].skills[path.Dir(found.Path)] {
				files = append(files, found.Path)
			}
		}
	}
	addContent := func(digest *selection.Digest) error {
		digest.AddFlags(noBaseline, from.cfg.Waived())
		return from.addTo(ctx, digest)
	}
	files, shard, err := selection.Split(options, files, path.Dir, addContent)
	if err != nil {
		return nil, err
	}
	s := &share{
		files:    append([]string{}, files...),
		own:      map[string]bool{},
		shard:    shard,
		affected: affected,
		changes:  changes,
		isWhole:  options == selection.Options{},
	}
	for _, file := range files {
		s.own[path.Dir(file)] = true
	}
	return s, nil
}

// addTo adds what the whole run covers: configuration, baselines and the skills' files.
func (s *selected) addTo(ctx context.Context, digest *selection.Digest) error {
	var files []string
	for _, g := range s.groups {
		digest.AddPolicy(s.cfg.Project, g.Policy)
		for _, found := range g.Found {
			baselines, err := s.cfg.Beside(found.Path, baseline.FileName)
			if err != nil {
				return err
			}
			files = append(files, baselines...)
			files = append(files, selection.FilesOf(found.Dir, found.Files)...)
		}
	}
	slices.Sort(files)
	return digest.AddFiles(ctx, s.cfg.Project, slices.Compact(files))
}

// owns reports whether this run checks the skill in a folder, which is given by its display path.
func (s *share) owns(dir string) bool { return s.own[dir] }

// liesInSkill reports whether a display path lies in any skill that was selected.
func (s *share) liesInSkill(file string) bool {
	for _, a := range s.affected {
		if a.skillAt(file) != "" {
			return true
		}
	}
	return false
}

// ownsRest reports whether this run speaks for what belongs to no skill, as the first shard does.
func (s *share) ownsRest() bool { return s.shard == nil || s.shard.Index == 1 }

// ownsCatalog reports whether this run speaks for a catalog as a whole. That goes with its first affected skill.
func (s *share) ownsCatalog(g *Group, c *skill.Catalog) bool {
	for _, member := range c.Skills {
		if s.affected[g].skills[member.Dir] {
			return s.owns(member.Dir)
		}
	}
	return len(c.Skills) > 0 && s.affected[g].catalogs[c.Dir] && s.ownsRest()
}

// ownsUnread reports whether this run tells of the places that the search left out of a catalog.
// They may hide a change, so they are told of whatever changed.
func (s *share) ownsUnread(c *skill.Catalog) bool { return len(c.Unread) > 0 && s.ownsRest() }

// needs reports whether this run has to hear what the rules say of a catalog.
func (s *share) needs(g *Group, c *skill.Catalog) bool {
	isOwn := func(member *skill.Skill) bool { return s.owns(member.Dir) }
	return s.ownsCatalog(g, c) || s.ownsUnread(c) || slices.ContainsFunc(c.Skills, isOwn)
}

// isSpokenFor reports whether a file lies in an affected skill of a group or of its neighbours.
// Whichever run checks that skill reports on the file.
func (s *share) isSpokenFor(g *Group, file string) bool {
	holds := func(g *Group) bool { return s.affected[g].skills[s.affected[g].skillAt(file)] }
	return holds(g) || slices.ContainsFunc(g.neighbours, holds)
}
