package runner

import (
	"context"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
)

// keep saves the recording and the baseline that the options ask of a finished trial.
func (s *session) keep(ctx context.Context, t *trial) error {
	if t.worst().err != nil || len(t.withStatus(result.StatusErrored)) > 1 {
		return s.keepIncomplete(ctx, t)
	}
	baseline := s.baselineDue(ctx, t)
	if s.Record {
		if err := s.record(ctx, t, t.worst()); err != nil {
			return err
		}
	}
	switch {
	case baseline == nil:
		return nil
	case t.Format == cases.FormatScenario:
		return s.edit(ctx, t.entry, s.baselineEdit(t, *baseline))
	case t.recording == nil:
		s.warn("%s keeps its baseline in its recording, and has none; add --record", t.Name)
		return nil
	}
	t.recording.Baseline = baseline
	s.wrote(t.recording.Dir)
	return t.recording.SaveHead(ctx, s.cfg.Project)
}

// keepIncomplete is keep for a trial for which no one run can stand. If the runs that could be checked
// fail it, one of them is recorded, since the old recording might pass. Otherwise that stays.
func (s *session) keepIncomplete(ctx context.Context, t *trial) error {
	failed := t.withStatus(result.StatusFailed)
	switch {
	case !s.Record:
	case len(failed) > 0 && !reaches(t.passRate().Rate, t.PassRate):
		return s.record(ctx, t, t.worstOf(failed))
	case len(t.attempts) > 1:
		s.warn("%s was not recorded, since a recording keeps one run and not all could be checked", t.Name)
	}
	return nil
}

// record saves the run that stands for a trial.
func (s *session) record(ctx context.Context, t *trial, a *attempt) error {
	fresh := recording.New(t.folder, t.agent, t.model, t.recordings)
	fresh.Inputs = s.fingerprint(t, a.seen, nil)
	fresh.Files = a.files
	fresh.Setup = a.setup
	fresh.Imported = a.imported
	fresh.Outcomes = a.outcomes
	if share := t.shareLike(a); share < 1 {
		fresh.PassRate = share
	}
	if t.recording != nil {
		fresh.Baseline = t.recording.Baseline
		if old := t.recording.Verdicts; old.Run != "" && old.Run == recording.NewExhibit(a.trace, a.files).Digest() {
			fresh.Verdicts = old
		}
	}
	if err := fresh.Save(ctx, s.cfg.Project, a.trace, a.responses); err != nil {
		return err
	}
	t.recording = fresh
	s.wrote(fresh.Dir)
	return nil
}
