package runner

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// baseline returns the baseline for the model that was asked for, or else for the one that answered.
func (t *trial) baseline(trace *sdk.Trace) *cases.Baseline {
	model := cmp.Or(t.model, trace.Model)
	if t.Format == cases.FormatScenario {
		return t.Baseline(model, trace.Model)
	}
	if t.recording == nil || t.recording.Baseline == nil || t.recording.Baseline.Model != model {
		return nil
	}
	return &cases.Baseline{Baseline: *t.recording.Baseline}
}

// baselineDue returns the baseline that a finished trial is to set, or nil. A figure
// that the trial does not know stays as the old baseline has it.
func (s *session) baselineDue(ctx context.Context, t *trial) *recording.Baseline {
	old := t.baseline(t.worst().trace)
	if !s.UpdateBaseline && (!s.Record || old != nil) {
		return nil
	}
	// A stale or failed run is nothing to measure others by.
	if len(t.changes) > 0 || !t.passesByItself() || s.failsAsAWhole(ctx, t) {
		s.note("%s sets no baseline, since it is stale or did not pass", t.Name)
		return nil
	}
	if cause := transcript.Lacking(t.worst().trace, sdk.PartAnswer); cause != "" {
		s.note("%s sets no baseline, since %s", t.Name, cause)
		return nil
	}
	passed := slices.DeleteFunc(t.done(), func(a *attempt) bool { return t.ownStatusOf(a) != result.StatusPassed })
	runs := t.runsOf(s.Mode, passed...)
	b := &recording.Baseline{Model: runs.Model, Metrics: runs.metrics()}
	for _, q := range runs.Questions {
		b.Questions = append(b.Questions, q.ID)
	}
	if old != nil {
		b.Model, b.Tokens, b.Rounds = old.Model, cmp.Or(b.Tokens, old.Tokens), cmp.Or(b.Rounds, old.Rounds)
	}
	return b
}

// passesByItself reports that the case passes, leaving aside the assertions that go by a baseline.
func (t *trial) passesByItself() bool {
	passed := 0
	for _, a := range t.attempts {
		switch t.ownStatusOf(a) {
		case result.StatusErrored:
			return false
		case result.StatusPassed:
			passed++
		}
	}
	return reaches(stats.NewRate(passed, len(t.attempts)).Rate, t.PassRate)
}

// ownStatusOf returns the status of an attempt, leaving aside the assertions that go by a baseline.
func (t *trial) ownStatusOf(a *attempt) string {
	aside := *a
	aside.assertions = slices.Clone(a.assertions)
	for i := range aside.assertions {
		if t.bound[i].goesByBaseline() {
			aside.assertions[i].Status = result.StatusPassed
		}
	}
	return t.statusOf(&aside)
}

func (b *bound) goesByBaseline() bool { return b.check.Reads("baseline") }

// baselineEdit returns the edit that writes a trial's baseline into its case.
func (s *session) baselineEdit(t *trial, b recording.Baseline) edit {
	was := t.Baseline(b.Model)
	return func(text string) (string, error) {
		parsed, err := cases.Parse(source.FromString(t.Path, text), "")
		switch {
		case err != nil:
			return "", err
		case parsed[0].Prompt != t.Prompt || !slices.Equal(parsed[0].FollowUps, t.FollowUps):
			return "", errors.New("its prompt was changed meanwhile")
		case !s.UpdateBaseline && parsed[0].Baseline(b.Model) != nil:
			return text, nil // Another run has set the first one meanwhile.
		case s.Mode == Live && isEdited(was, parsed[0].Baseline(b.Model)):
			return "", errors.New("its baseline was changed meanwhile")
		}
		return cases.SetBaseline(text, b)
	}
}

func isEdited(was, now *cases.Baseline) bool {
	return was != nil && now != nil && !reflect.DeepEqual(was.Baseline, now.Baseline)
}
