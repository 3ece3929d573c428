package runner

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// controls gives, under --ablate, each trial a twin that lacks the skill, and returns the twins.
func (s *session) controls(ctx context.Context, trials []*trial) ([]*trial, error) {
	var twins []*trial
	for _, t := range trials {
		if !s.Ablate || t.err != nil {
			continue
		} else if len(t.job.Skills)+len(t.plugins) == 0 {
			return nil, fmt.Errorf("%s installs no skill, so --ablate has none to take away; select others with --case", t.Path)
		}
		var settings struct {
			Ignored []string `json:"ablation_ignores"`
		}
		if err := t.suite.policy.DecodeParams(packName, t.suite.root, &settings); err != nil {
			return nil, err
		}
		e, c := *t.entry, *t.Case
		e.Case, c.Name, c.Assertions = &c, c.Name+" without the skill", nil
		e.lacksSkill = true
		for i, a := range t.Assertions {
			if !a.NeedsSkill && !slices.Contains(settings.Ignored, a.Type) {
				c.Assertions, e.sharedAssertions = append(c.Assertions, a), append(e.sharedAssertions, i)
			}
		}
		if len(c.Assertions) == 0 && len(t.Assertions) > 0 {
			s.warn("%s says nothing of whether the skill helps, since it has no assertion that applies without it", t.Name)
		}
		e.job.Skills = slices.DeleteFunc(slices.Clone(e.job.Skills), e.isUnderTest)
		if err := s.bindAll(ctx, &e); err != nil {
			return nil, err
		}
		t.control = &trial{entry: &e, agent: t.agent, model: t.model, recording: t.recording, isControl: true}
		t.control.plugins = slices.DeleteFunc(slices.Clone(t.plugins), t.isPluginUnderTest)
		if t.Format == cases.FormatPlugin {
			e.job.World.Servers = nil // Its mocks stand for the plugin's.
		}
		twins = append(twins, t.control)
	}
	return twins, nil
}

// isUnderTest reports whether a case is there to test the installed skill in a folder. That is
// the skill which owns it, or else each that it installs.
func (e *entry) isUnderTest(dir string) bool {
	return e.suite.owner == nil || e.Format == cases.FormatPlugin || dir == e.suite.owner.Found.Dir
}

// isPluginUnderTest reports whether a plugin goes when the skills under test do. Any other stays, without them.
func (e *entry) isPluginUnderTest(w *wholePlugin) bool {
	isWholePlugin := func(dir string) bool { return e.isUnderTest(dir) && w.Skills[filepath.Base(dir)] == "." }
	return e.Format == cases.FormatPlugin || slices.ContainsFunc(e.job.Skills, isWholePlugin)
}

// without returns how a trial's twin did.
func (s *session) without(ctx context.Context, t *trial) *result.Without {
	c := s.verdict(ctx, t.control)
	w := &result.Without{Control: asControl(c), EitherWay: []string{}}
	if len(t.control.Assertions) < len(t.Assertions) {
		w.Shared = new(t.sharedRate())
	}
	for _, a := range c.Assertions {
		isScored := slices.ContainsFunc(t.Assertions, func(own cases.Assertion) bool { return own.ID == a.ID && own.Weight > 0 })
		if isScored && t.alwaysPasses(a.ID) && t.control.alwaysPasses(a.ID) {
			w.EitherWay = append(w.EitherWay, a.ID)
		}
	}
	return w
}

// sharedRate returns how often a trial passes the assertions that its twin has too. Without any, it counts no run.
func (t *trial) sharedRate() stats.Rate {
	passed, runs := 0, 0
	for _, a := range t.done() {
		shared := *a
		shared.assertions = nil
		for _, i := range t.control.sharedAssertions {
			if i < len(a.assertions) { // An interrupted run has fewer.
				shared.assertions = append(shared.assertions, a.assertions[i])
			}
		}
		if shared.assertions == nil {
			continue
		}
		runs++
		if t.control.statusOf(&shared) == result.StatusPassed {
			passed++
		}
	}
	return stats.NewRate(passed, runs)
}

func asControl(c result.Case) result.Control {
	control := result.Control{Status: c.Status, Message: c.Message, Metrics: c.Metrics, PassRate: c.PassRate()}
	for _, a := range c.Assertions {
		control.Message = cmp.Or(control.Message, a.Message)
	}
	return control
}

// alwaysPasses reports that every run took place and passed an assertion.
func (t *trial) alwaysPasses(id string) bool {
	return !slices.ContainsFunc(t.attempts, func(a *attempt) bool {
		return !slices.ContainsFunc(a.assertions, func(outcome evaluation) bool {
			return outcome.ID == id && outcome.Status == result.StatusPassed
		})
	})
}
