package lint

import (
	"context"
	"path"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/subset"
)

// These stand in for a skill's folder where something belongs to no skill.
const (
	firstShard = "\x00first"
	noShard    = "\x00none"
)

// narrow marks the skills that changed, and those of them that this shard checks.
// It returns their number.
func narrow(ctx context.Context, groups []*Group, options subset.Options) (int, *result.Shard, error) {
	var chosen []string
	for _, g := range groups {
		g.chosen = map[string]bool{}
		changes, err := options.FindChanges(ctx, g.project.Abs(g.paths[0]))
		if err != nil {
			return 0, nil, err
		}
		for _, found := range g.Found {
			dir := path.Dir(found.Path)
			if g.chosen[dir] = changes.Touch(found.Places...); g.chosen[dir] {
				chosen = append(chosen, dir)
			}
		}
	}
	dirs, shard, err := subset.Split(options, chosen, func(dir string) string { return dir })
	own := map[string]bool{firstShard: shard == nil || shard.Index == 1}
	for _, dir := range dirs {
		own[dir] = true
	}
	for _, g := range groups {
		g.own, g.whole = own, options == subset.Options{}
	}
	return len(dirs), shard, err
}

func (g *Group) owns(dir string) bool { return g.own[dir] }
