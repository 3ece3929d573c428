package lint

import (
	"context"
	"path"
	"slices"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/subset"
)

// These stand in for a skill's folder where something belongs to no skill.
const (
	firstShard = "\x00first"
	noShard    = "\x00none"
)

// narrow marks the skills that changed, and those of them that this shard checks.
// It returns the SKILL.md of each of those.
func narrow(ctx context.Context, groups []*Group, options subset.Options) ([]string, *result.Shard, error) {
	var chosen []string
	for _, g := range groups {
		g.chosen = map[string]bool{}
		changes, err := options.FindChanges(ctx, g.project.Abs(g.paths[0]))
		if err != nil {
			return nil, nil, err
		}
		for _, found := range g.Found {
			dir := path.Dir(found.Path)
			if g.chosen[dir] = changes.Touch(found.Places...); g.chosen[dir] {
				chosen = append(chosen, found.Path)
			}
		}
	}
	checked, shard, err := subset.Split(options, chosen, path.Dir)
	own := map[string]bool{firstShard: shard == nil || shard.Index == 1}
	for _, file := range checked {
		own[path.Dir(file)] = true
	}
	for _, g := range groups {
		g.own, g.whole = own, options == subset.Options{}
	}
	return append([]string{}, slices.Sorted(slices.Values(checked))...), shard, err
}

func (g *Group) owns(dir string) bool { return g.own[dir] }
