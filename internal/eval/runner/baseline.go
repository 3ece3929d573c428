package runner

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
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
	b := t.recording.Baseline
	return &cases.Baseline{Model: b.Model, Tokens: b.Tokens, Rounds: b.Rounds, AskUserCount: b.AskUserCount, Questions: b.Questions}
}

// baselineDue returns the baseline that a finished trial is to set, or nil. A figure
// that the trial does not know stays as the old baseline has it.
func (s *session) baselineDue(ctx context.Context, t *trial) *cases.Baseline {
	old := t.baseline(t.worst().trace)
	if !s.UpdateBaseline && (!s.Record || old != nil) {
		return nil
	}
	// A stale or failed run is nothing to measure others by.
	if len(t.changes) > 0 || !s.passesByItself(ctx, t) {
		s.note("%s sets no baseline, since it is stale or did not pass", t.Name)
		return nil
	}
	runs := t.runs(s.Mode)
	b := &cases.Baseline{Model: runs.Model, Tokens: runs.Tokens.Rounded(), Rounds: runs.Rounds.Rounded(), AskUserCount: runs.AskUserCount.Rounded()}
	for _, q := range runs.Questions {
		b.Questions = append(b.Questions, q.ID)
	}
	if old != nil {
		b.Model, b.Tokens, b.Rounds = old.Model, cmp.Or(b.Tokens, old.Tokens), cmp.Or(b.Rounds, old.Rounds)
	}
	return b
}

// passesByItself reports that every run passed all that does not go by a baseline.
func (s *session) passesByItself(ctx context.Context, t *trial) bool {
	for _, a := range t.attempts {
		for i, outcome := range a.assertions {
			missed := outcome.Status == result.StatusFailed || outcome.Status == result.StatusErrored
			if missed && !t.bound[i].goesByBaseline() {
				return false
			}
		}
	}
	checked := t.suite.policy.Check(ctx, engine.Subject{Scope: Scope.Name, Facts: Facts{Case: t.Case, Run: t.runs(s.Mode)}, At: t.Span})
	status := statusOf(checked)
	return len(t.runs(s.Mode).Departures) == 0 && (status == result.StatusPassed || status == result.StatusWarned)
}

func (b *bound) goesByBaseline() bool { return b.check.Reads("baseline") }

// baselineEdit returns the edit that writes a trial's baseline into its case.
func (s *session) baselineEdit(t *trial, b cases.Baseline) edit {
	return func(text string) (string, error) {
		parsed, err := cases.Parse(source.FromString(t.Path, text), "")
		switch {
		case err != nil:
			return "", err
		case parsed[0].Prompt != t.Prompt || !slices.Equal(parsed[0].FollowUps, t.FollowUps):
			return "", errors.New("its prompt was changed meanwhile")
		case !s.UpdateBaseline && parsed[0].Baseline(b.Model) != nil:
			return text, nil // Another run has set the first one meanwhile.
		}
		return cases.SetBaseline(text, b)
	}
}
