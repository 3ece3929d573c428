package scenario

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/subset"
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
			if changes == nil || s.isTouched(st.newEntry(c), changes) {
				chosen = append(chosen, c)
			}
		}
	}
	own, shard, err := subset.Split(s.Subset, chosen, func(c *cases.Case) string { return fmt.Sprint(c.Path, c.Name, s.Mode, s.Agent, s.Models) })
	kept := map[*cases.Case]bool{}
	for _, c := range own {
		kept[c] = true
	}
	for _, st := range suites {
		st.cases = slices.DeleteFunc(slices.Clone(st.cases), func(c *cases.Case) bool { return !kept[c] })
	}
	return shard, err
}

// isTouched reports a change to a case, to its recordings, or to anything that its agent is given.
func (s *session) isTouched(e *entry, changes subset.Changes) bool {
	p := s.cfg.Project
	places := []string{p.Abs(e.Path), p.Abs(e.folder)}
	if owner := e.suite.owner; owner != nil {
		places = append(places, owner.Found.Places...)
	}
	for _, fixture := range e.Fixtures {
		places = append(places, p.Abs(fixture.Source))
	}
	for _, ref := range e.Skills {
		found, err := s.findSkill(e, ref)
		if err != nil {
			return true // The change may have removed it, which planning reports.
		}
		places = append(places, found.Places...)
	}
	return changes.Touch(places...)
}
