package runner

import (
	"context"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
)

// keep saves the recording and the baseline that the options ask of a finished trial.
// If one of its runs could not be done, the old ones stay.
func (s *session) keep(ctx context.Context, t *trial) error {
	if t.worst().err != nil {
		return nil
	}
	if s.Record && len(t.withStatus(result.StatusErrored)) > 1 {
		s.warn("%s was not recorded, since a recording keeps one run and several could not be checked", t.Name)
		return nil
	}
	baseline := s.baselineDue(ctx, t)
	if s.Record {
		if err := s.record(ctx, t); err != nil {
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

// record saves the run that decides a trial.
func (s *session) record(ctx context.Context, t *trial) error {
	a := t.worst()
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
