package runner

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
)

// Describe adds some of a set's cases to a snapshot as they are now, with what the snapshot's
// agent would be given. Nothing is run. The caller passes all the set's cases too.
func Describe(ctx context.Context, cfg *config.Config, set *evalset.Set, snapshot *history.Draft, all, some []*cases.Case) error {
	s := newSession(cfg, Options{Mode: Offline})
	st, err := s.suiteOf(set, set.SkillDir())
	if err != nil {
		return err
	}
	st.all, st.cases = all, some
	for _, c := range some {
		t := &trial{entry: st.newEntry(c), agent: snapshot.Agent}
		t.unready = errors.Join(s.gather(t.entry), s.bindAll(ctx, t.entry))
		if t.unready != nil && c.Format == cases.FormatScenario {
			return t.unready
		}
		s.equip(ctx, t, nil)
		described := snapshot.Describe(c, "")
		t.addFingerprints(&described)
		snapshot.Cases = append(snapshot.Cases, described)
	}
	return ctx.Err()
}

// addFingerprints adds those of the files that a case's agent is given, and that its assertions run.
func (t *trial) addFingerprints(described *history.Case) {
	if t.unready != nil {
		return
	}
	var fixtures, plugins, scripts []string
	skills := maps.Clone(t.inputs)
	maps.DeleteFunc(skills, func(_ string, in input) bool { return in.Skill == "" })
	for _, name := range slices.Sorted(maps.Keys(t.inputs)) {
		if in := t.inputs[name]; in.Skill == "" && !in.incidental {
			fixtures = append(fixtures, name, in.digest)
		}
	}
	for _, w := range t.plugins {
		plugins = append(plugins, lastingParts(w.inputs)...)
	}
	for _, b := range t.bound {
		scripts = append(scripts, b.ownFiles...)
	}
	described.Skills = history.Fingerprint(lastingParts(skills)...)
	if plugins != nil {
		described.Plugins = history.Fingerprint(plugins...)
	}
	if fixtures != nil {
		described.Fingerprints[history.FixturesPart] = history.Fingerprint(fixtures...)
	}
	if scripts != nil {
		described.Fingerprints[history.ScriptsPart] = history.Fingerprint(scripts...)
	}
}

// lastingParts returns what identifies those of some inputs that are the same in every clone.
func lastingParts(inputs map[string]input) (parts []string) {
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if in := inputs[name]; !in.incidental {
			parts = append(parts, name, in.digest, strconv.FormatBool(in.Executable))
		}
	}
	return parts
}
