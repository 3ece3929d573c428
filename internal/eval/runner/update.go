package runner

import (
	"context"
	"fmt"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An edit returns the text of a scenario with one change made.
type edit func(text string) (string, error)

// edit makes a change to a scenario's file as it is now, so that whatever was saved
// there since it was read stays. The entry has the change once it has caught up.
func (s *session) edit(ctx context.Context, e *entry, change edit) error {
	p := s.cfg.Project
	err := p.Update(ctx, e.Path, func() ([]project.Change, error) {
		present, err := p.ReadFile(e.Path)
		if err != nil {
			return nil, err
		}
		content, err := edited(present, change)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be edited, and is unchanged: %w", e.Path, err)
		}
		return []project.Change{project.Rewrite(e.Path, present.Raw, []byte(content))}, nil
	})
	if err != nil {
		return err
	}
	s.wrote(e.Path)
	s.mu.Lock()
	defer s.mu.Unlock()
	e.edits = append(e.edits, change)
	return nil
}

// edited returns the bytes of a scenario after a change, in the form that the file has.
func edited(file *source.File, change edit) (string, error) {
	text, err := change(file.Text)
	if err != nil {
		return "", err
	}
	if _, err := cases.Parse(source.FromString(file.Path, text), ""); err != nil {
		return "", err
	}
	return source.Encode(file.WithLineEnds(text), file.Encoding)
}

// updateAll writes proposed assertions into the cases and verdicts into the recordings,
// and brings the outcomes in line with all that was written.
func (s *session) updateAll(ctx context.Context, all []*trial) error {
	for rest := all; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].entry == rest[0].entry {
			n++
		}
		trials := rest[:n]
		rest = rest[n:]
		if err := s.generate(ctx, trials); err != nil {
			return err
		}
		if err := s.catchUp(ctx, trials); err != nil {
			return err
		}
	}
	return s.keepVerdicts(ctx, all)
}

// catchUp brings a case and its outcomes in line with the edits of its file. Some of its
// assertions are new, and one that had no baseline to go by may have one now.
func (s *session) catchUp(ctx context.Context, trials []*trial) (err error) {
	e := trials[0].entry
	if len(e.edits) == 0 {
		return nil
	}
	text := e.File().Text
	for _, change := range e.edits {
		text, err = change(text)
		if err != nil {
			return err
		}
	}
	parsed, err := cases.Parse(source.FromString(e.Path, text), "")
	if err != nil {
		return err
	}
	e.Case = parsed[0]
	if err := e.Share(s.cfg.Project); err != nil {
		return err
	}
	if err := s.bindAll(ctx, e); err != nil {
		return err
	}
	for _, t := range trials {
		for _, a := range t.done() {
			if err := s.recheck(ctx, t, a); err != nil {
				return err
			}
			a.broken = s.brokenBy(ctx, t, a)
		}
	}
	return nil
}

func (s *session) recheck(ctx context.Context, t *trial, a *attempt) error {
	ev, err := s.stored(ctx, t, a)
	if err != nil {
		return err
	}
	defer ev.close()
	for i, b := range t.bound {
		switch {
		case i == len(a.assertions):
			a.assertions = append(a.assertions, newEvaluation(b.Assertion, ev.check(ctx, b), ev.hide))
		case b.goesByBaseline():
			a.assertions[i] = newEvaluation(b.Assertion, ev.check(ctx, b), ev.hide)
		}
	}
	return nil
}
