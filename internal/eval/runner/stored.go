package runner

import (
	"context"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
)

// A Tested is a case with its outcome on one piece of evidence.
type Tested struct {
	Case    *cases.Case
	Outcome result.Case
	trial   *trial
}

// Stored checks cases of a set, and those of its skill's plugin, on their recordings and artifacts,
// as [Run] does offline. It saves nothing. A case that has neither is skipped.
func Stored(ctx context.Context, cfg *config.Config, set *evalset.Set, all []*cases.Case) ([]Tested, error) {
	s := newSession(cfg, Options{Mode: Offline})
	s.skipsUnrecorded = true
	st, err := s.suiteOf(set, set.SkillDir())
	if err != nil {
		return nil, err
	}
	st.all, st.cases = all, all
	suites := []*suite{st}
	if set.Skill != nil {
		for _, plugin := range s.pluginsWith(set.Skill.Found) {
			ofPlugin, err := s.pluginSuite(plugin)
			if err != nil {
				return nil, err
			}
			if ofPlugin != nil {
				suites = append(suites, ofPlugin)
			}
		}
	}
	trials, err := s.plan(ctx, suites)
	if err != nil {
		return nil, err
	}
	doc, err := s.finish(ctx, suites, trials)
	if err != nil {
		return nil, err
	}
	return testedOf(trials, doc), nil
}

func testedOf(trials []*trial, doc *result.Test) []Tested {
	tested := make([]Tested, len(trials))
	for i, t := range trials {
		tested[i] = Tested{Case: t.Case, Outcome: doc.Tests[i], trial: t}
	}
	return tested
}
