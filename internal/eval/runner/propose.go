package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// A proposal is an assertion's type and arguments.
type proposal = map[string]any

// generate adds assertions that the runs pass to the case of some trials, if the options ask for that.
func (s *session) generate(ctx context.Context, trials []*trial) error {
	e := trials[0].entry
	// A stale or broken run is nothing to hold others to.
	sound := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool {
		return t.err != nil || len(t.changes) > 0 || t.worst().err != nil || len(t.runs(s.Mode).Departures) > 0
	})
	if !s.GenerateAssertions || len(sound) == 0 {
		return nil
	}
	if e.Format != cases.FormatScenario {
		s.warn("no assertions were written for %s, since only a YAML case in %s/ can hold them", e.Name, cases.TestsFolder)
		return nil
	}
	hasFailed := func(t *trial) bool { return len(t.withStatus(result.StatusFailed)) > 0 }
	if e.MinScore < 1 && slices.ContainsFunc(sound, hasFailed) {
		s.warn("no assertions were written for %s, since it failed and they would lift its score towards minScore", e.Name)
		return nil
	}
	accepted, err := s.propose(ctx, sound)
	if err != nil {
		return err
	}
	// A model that fails takes nothing from what was found without it.
	accepted, err = s.proposeCriteria(ctx, sound, accepted)
	if err != nil {
		sound[0].err = fmt.Errorf("proposing assertions about meaning: %w", err)
	}
	if cause := lacking(sound[0].done(), sdk.PartAnswer); len(accepted) == 0 && cause != "" {
		return fmt.Errorf("no assertions were written into %s, since %s", e.Path, cause)
	}
	if len(accepted) == 0 {
		return nil
	}
	return s.edit(ctx, e, func(text string) (string, error) { return withMissing(e.Path, text, accepted) })
}

// withMissing adds those proposals to a case's text that it lacks, since another run may have added some meanwhile.
func withMissing(path, text string, proposals []proposal) (string, error) {
	var missing []proposal
	for _, candidate := range proposals {
		added, err := asAdded(source.FromString(path, text), missing, candidate)
		if err != nil {
			return "", err
		}
		if added != nil {
			missing = append(missing, candidate)
		}
	}
	if missing == nil {
		return text, nil
	}
	return cases.AddAssertions(text, missing)
}

// propose returns the pack's proposals that the case lacks and that every run passes.
// They are tried as they would be read from the file, on what a recording keeps.
func (s *session) propose(ctx context.Context, trials []*trial) (accepted []proposal, err error) {
	var candidates []proposal
	for _, t := range trials {
		for _, a := range t.attempts {
			proposed, err := s.proposedFor(ctx, t, a)
			if err != nil {
				return nil, err
			}
			candidates = append(candidates, proposed...)
		}
	}
	for _, candidate := range candidates {
		added, err := asAdded(trials[0].File(), accepted, candidate)
		if err != nil {
			return nil, err
		}
		if added == nil {
			continue
		}
		checked, err := s.try(ctx, trials, *added)
		if err != nil {
			return nil, err
		}
		if len(checked.Findings)+len(checked.Faults) == 0 {
			accepted = append(accepted, candidate)
		}
	}
	return accepted, nil
}

func (s *session) proposedFor(ctx context.Context, t *trial, a *attempt) (proposed []proposal, err error) {
	ev, err := s.stored(ctx, t, a)
	if err != nil {
		return nil, err
	}
	defer ev.close()
	facts := ev.facts
	facts.Case = s.withFixtureTexts(t.entry, ev.hide)
	subject, _ := ev.subject(facts, cases.Assertion{Span: t.Span})
	err = t.suite.decode(ctx, packName, "proposedAssertions", subject, &proposed)
	return proposed, err
}

// withFixtureTexts returns a copy of a case whose fixtures have the start of their text, redacted.
func (s *session) withFixtureTexts(e *entry, hide func(string) string) *cases.Case {
	const enough = 64 << 10
	c := *e.Case
	c.Fixtures = slices.Clone(c.Fixtures)
	for i, fixture := range c.Fixtures {
		var text string
		for _, name := range slices.Sorted(maps.Keys(e.inputs)) {
			in := e.inputs[name]
			isPart := fixture.Target == "." || strings.HasPrefix(in.Path+"/", fixture.Target+"/")
			if in.Skill != "" || !isPart || len(text) > enough {
				continue
			}
			if file, err := s.cfg.Project.ReadFile(in.Source); err == nil { // What is no text gives no proposal.
				text += hide(file.Text) + "\n"
			}
		}
		c.Fixtures[i].Text = source.Shorten(text, enough)
	}
	return &c
}

// asAdded returns a candidate as it would be read from a case's file, after those that
// are accepted. It returns nil if the case would have its like already.
func asAdded(file *source.File, accepted []proposal, candidate proposal) (*cases.Assertion, error) {
	longer, err := cases.AddAssertions(file.Text, append(slices.Clip(accepted), candidate))
	if err != nil {
		return nil, err
	}
	parsed, err := cases.Parse(source.FromString(file.Path, longer), "")
	if err != nil {
		return nil, err
	}
	all := parsed[0].Assertions
	added := all[len(all)-1]
	if slices.ContainsFunc(all[:len(all)-1], added.IsLike) {
		return nil, nil
	}
	return &added, nil
}

// try checks an assertion on the runs of the trials, up to the first that does not pass it.
func (s *session) try(ctx context.Context, trials []*trial, assertion cases.Assertion) (engine.Result, error) {
	b, err := s.bind(ctx, trials[0].entry, assertion)
	if err != nil {
		return unchecked(err), nil
	}
	for _, t := range trials {
		for _, a := range t.attempts {
			ev, err := s.stored(ctx, t, a)
			if err != nil {
				return engine.Result{}, err
			}
			checked := ev.check(ctx, b)
			ev.close()
			if len(checked.Findings)+len(checked.Faults) > 0 {
				return checked, nil
			}
		}
	}
	return engine.Result{}, nil
}
