package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/recording"
	"github.com/skillcheck/skillcheck/sdk"
)

// updateAll writes baselines and proposed assertions into the cases, and verdicts into the recordings.
func (s *session) updateAll(ctx context.Context, all []*trial) error {
	for trials := all; len(trials) > 0; {
		n := 1
		for n < len(trials) && trials[n].entry == trials[0].entry {
			n++
		}
		// A stale or broken run is nothing to measure others by.
		sound := slices.DeleteFunc(slices.Clone(trials[:n]), func(t *trial) bool {
			return t.err != nil || len(t.changes) > 0 || t.worst().err != nil || len(t.runs(s.Mode).Departures) > 0
		})
		if trials = trials[n:]; len(sound) > 0 {
			if err := s.update(ctx, sound); err != nil {
				return err
			}
		}
	}
	return s.keepVerdicts(ctx, all)
}

// update changes the case of some trials.
func (s *session) update(ctx context.Context, trials []*trial) (err error) {
	e := trials[0].entry
	text := e.File().Text
	for _, t := range trials {
		old := t.baseline(t.worst().trace)
		if !s.UpdateBaseline && (!s.Record || old != nil) {
			continue
		}
		b := t.measure(s.Mode)
		if old != nil {
			b.Model = old.Model
		}
		switch {
		case e.Format == cases.FormatScenario:
			text, err = cases.SetBaseline(text, b)
		case t.recording != nil:
			t.recording.Baseline = &recording.Baseline{Model: b.Model, Tokens: b.Tokens, Rounds: b.Rounds, AskUserCount: b.AskUserCount, Questions: b.Questions}
			err, s.written = t.recording.SaveHead(s.cfg.Project), append(s.written, t.recording.Dir)
		default:
			s.warnings = append(s.warnings, e.Name+" keeps its baseline in its recording, and has none; add --record")
		}
		if err != nil {
			return err
		}
	}
	if s.GenerateAssertions && e.Format != cases.FormatScenario {
		s.warnings = append(s.warnings, "no assertions were written for "+e.Name+", since only a YAML case can hold them")
	} else if s.GenerateAssertions {
		if text, err = s.propose(ctx, trials, text); err != nil {
			return err
		}
		// A model that fails takes nothing from what was found without it.
		if text, err = s.proposeCriteria(ctx, trials, text); err != nil {
			trials[0].err = fmt.Errorf("proposing assertions about meaning: %w", err)
		}
	}
	if text == e.File().Text {
		return nil
	}
	if err := s.save(e, text); err != nil {
		return err
	}
	return s.catchUp(ctx, trials)
}

// measure returns a trial's figures as a baseline.
func (t *trial) measure(mode string) cases.Baseline {
	runs := t.runs(mode)
	b := cases.Baseline{Model: runs.Model, Tokens: runs.Tokens.Rounded(), Rounds: runs.Rounds.Rounded(), AskUserCount: runs.AskUserCount.Rounded()}
	for _, q := range runs.Questions {
		b.Questions = append(b.Questions, q.ID)
	}
	return b
}

// baseline returns the baseline for the model that was asked for, or else for the one that answered.
func (t *trial) baseline(trace *sdk.Trace) *cases.Baseline {
	model := cmp.Or(t.model, trace.Model)
	if t.Format == cases.FormatScenario {
		return t.Baseline(model, trace.Model)
	}
	if t.recording == nil || t.recording.Baseline == nil || t.recording.Baseline.Model != model {
		return nil
	}
	b := t.recording.Baseline
	return &cases.Baseline{Model: b.Model, Tokens: b.Tokens, Rounds: b.Rounds, AskUserCount: b.AskUserCount, Questions: b.Questions}
}
