package scenario

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/source"
)

// propose returns a scenario's text with the pack's proposals that it lacks and
// that every run passes. They are tried as they would be read from the file, on
// what a recording keeps.
func (s *session) propose(ctx context.Context, trials []*trial, text string) (string, error) {
	e := trials[0].entry
	var candidates []map[string]any
	for _, t := range trials {
		for _, a := range t.attempts {
			var proposed []map[string]any
			facts, files, done := s.stored(t, a)
			err := e.suite.decode(ctx, packName, "proposedAssertions", facts.Subject(cases.Assertion{Span: e.Span}, files), &proposed)
			if done(); err != nil {
				return "", err
			}
			candidates = append(candidates, proposed...)
		}
	}
	for _, candidate := range candidates {
		longer, added, err := e.with(text, candidate)
		if err != nil {
			return "", err
		} else if added == nil {
			continue
		}
		if checked, err := s.try(ctx, trials, *added); err != nil {
			return "", err
		} else if len(checked.Findings)+len(checked.Faults) == 0 {
			text = longer
		}
	}
	return text, nil
}

// with returns a scenario's text with one more assertion, and that assertion as it is read from
// there, or nil if the scenario has its like already.
func (e *entry) with(text string, candidate map[string]any) (longer string, added *cases.Assertion, err error) {
	if longer, err = cases.AddAssertions(text, []map[string]any{candidate}); err != nil {
		return "", nil, err
	}
	parsed, err := cases.Parse(source.FromString(e.Path, longer), "")
	if err != nil {
		return "", nil, err
	}
	all := parsed[0].Assertions
	if added = &all[len(all)-1]; slices.ContainsFunc(all[:len(all)-1], added.IsLike) {
		added = nil
	}
	return longer, added, nil
}

// try checks an assertion on the runs of the trials, up to the first that does not pass it.
func (s *session) try(ctx context.Context, trials []*trial, assertion cases.Assertion) (checked engine.Result, err error) {
	bound, err := assertion.Bind(ctx, trials[0].suite.policy)
	if err != nil {
		return checked, err
	}
	for _, t := range trials {
		for _, a := range t.attempts {
			facts, files, done := s.stored(t, a)
			checked = bound.Check(ctx, facts.Subject(assertion, files))
			if done(); len(checked.Findings)+len(checked.Faults) > 0 {
				return checked, nil
			}
		}
	}
	return checked, nil
}

// catchUp brings the outcomes in line with a case that was edited. Its assertions may
// have moved, some are new, and one that had no baseline to go by may have one now.
func (s *session) catchUp(ctx context.Context, trials []*trial) error {
	e := trials[0].entry
	redactor, err := e.suite.redactor()
	if err != nil {
		return err
	}
	if err := e.bind(ctx); err != nil {
		return err
	}
	for _, t := range trials {
		for _, a := range t.attempts {
			facts, files, done := s.stored(t, a)
			for i, assertion := range e.Assertions {
				if i == len(a.assertions) {
					a.assertions = append(a.assertions, result.Assertion{})
				} else if !e.bound[i].Reads("baseline") {
					moveTo(&a.assertions[i], assertion.Line)
					continue
				}
				a.assertions[i] = newOutcome(assertion, e.bound[i].Check(ctx, facts.Subject(assertion, files)), redactor)
			}
			done()
		}
	}
	return nil
}

func moveTo(outcome *result.Assertion, line int) {
	for i, finding := range outcome.Findings {
		if finding.Line == outcome.Line {
			outcome.Findings[i].Line, outcome.Findings[i].EndLine = line, finding.EndLine+line-finding.Line
		}
	}
	outcome.Line = line
}
