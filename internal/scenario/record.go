package scenario

import (
	"fmt"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/recording"
	"github.com/skillcheck/skillcheck/internal/source"
)

// record saves the worst of a trial's runs. If one could not be done, the old recording stays.
func (s *session) record(t *trial) error {
	p, a := s.cfg.Project, t.worst()
	if a.err != nil {
		return nil
	}
	fresh := recording.New(t.folder, t.agent, t.model)
	fresh.Inputs, fresh.Files, fresh.Imported = t.fingerprint(a.seen), a.files, a.imported
	if t.recording != nil {
		fresh.Baseline = t.recording.Baseline
		if old := t.recording.Verdicts; old.Run != "" && old.Run == recording.NewExhibit(a.trace, a.files).Digest() {
			fresh.Verdicts = old
		}
	}
	if err := fresh.Save(p, a.trace, a.responses); err != nil {
		return err
	}
	t.recording = fresh

	s.mu.Lock()
	defer s.mu.Unlock()
	s.written = append(s.written, fresh.Dir)
	for _, old := range t.recordings {
		// A conversation cannot be had again, so any recording takes its place.
		if old.Imported && old.Dir != fresh.Dir {
			if err := old.Delete(p); err != nil {
				return err
			}
		}
	}
	if len(s.Draft.Prompts) > 0 {
		return s.save(t.entry, t.File().Text)
	}
	return nil
}

// save writes a scenario's file in the form that it had, and reads the case from the new text.
func (s *session) save(e *entry, text string) error {
	old := e.File()
	parsed, err := cases.Parse(source.FromString(old.Path, text), "")
	if err != nil {
		return fmt.Errorf("%s cannot be edited as it is written, and is unchanged: %w", old.Path, err)
	}
	raw, err := source.Encode(old.WithLineEnds(text), old.Encoding)
	if err == nil {
		err = s.cfg.Project.WriteFile(old.Path, []byte(raw))
	}
	if err == nil {
		e.Case, s.written = parsed[0], append(s.written, old.Path)
	}
	return err
}
