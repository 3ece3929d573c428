package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/model/judgemodel"
	"github.com/skillcheck/skillcheck/internal/result"
)

// gradedPack holds the assertion type that a model grades.
const gradedPack = "graded"

// exhibit returns what a judge is shown of an attempt. It is put together only if it is read.
func (t *trial) exhibit(a *attempt) *cases.Evidence {
	return &cases.Evidence{Gather: func(e *cases.Evidence) {
		exhibit := recording.NewExhibit(a.trace, a.files)
		if a.imported || a.artifacts != nil {
			exhibit.Files = []recording.ShownFile{{Text: "[it is not known which files were written]"}}
		}
		e.Run, e.Text = exhibit.Digest(), judgemodel.Data(exhibit)
		e.Verdicts = t.recording.VerdictsOn(e.Run)
	}}
}

func isGraded(b *bound) bool { return b.check.Reads("evidence") }

// checkSendable rejects an assertion about text that a judge must not see. With that text hidden
// in both the criteria and the run, any other of its kind would pass for it.
func checkSendable(b *bound, hide func(string) string) error {
	if !isGraded(b) {
		return nil
	}
	for _, argument := range b.Arguments {
		if text, ok := argument.Value.(string); ok && hide(text) != text {
			return fmt.Errorf("%s: some of it is redacted from all that a model is sent; "+
				"use contains for that part, or switch its pattern off in the pack secrets", argument.Name)
		}
	}
	return nil
}

// announceUngraded tells the user, before any run is paid for, that some cannot be checked.
func (s *session) announceUngraded(trials []*trial) {
	lacksJudge := func(t *trial) bool { return t.suite.judge == nil && slices.ContainsFunc(t.bound, isGraded) }
	if s.Mode == Live && slices.ContainsFunc(trials, lacksJudge) {
		s.tell("no --judge-model is named, so judge assertions on new runs will be errored; with --record and no repeats they can be graded later")
	}
}

// keepVerdicts saves what the model has said of each recorded run.
func (s *session) keepVerdicts(ctx context.Context, trials []*trial) error {
	for _, t := range trials {
		a := t.worst()
		if t.suite.judge == nil || a.trace == nil || !slices.ContainsFunc(t.bound, isGraded) {
			continue
		}
		evidence := t.exhibit(a)
		var given []recording.Verdict
		subject := cases.Facts{Case: t.Case, Evidence: evidence}.Subject(cases.Assertion{Span: t.Span}, nil)
		if err := t.suite.decode(ctx, gradedPack, "verdictsGiven", subject, &given); err != nil {
			t.err = cmp.Or(t.err, plainly(err))
		}
		if len(given) == 0 || t.recording == nil || t.err != nil || s.Mode != Offline && !s.Record {
			continue
		}
		evidence.Need()
		kept := slices.Clone(evidence.Verdicts)
		for _, v := range given {
			v.Reason = t.suite.judge.Redact(v.Reason)
			// A proposal that was not written needs no verdict.
			if !slices.Contains(t.declined, v.Criteria) {
				kept = append(slices.DeleteFunc(kept, func(old recording.Verdict) bool { return old.Criteria == v.Criteria }), v)
			}
		}
		slices.SortFunc(kept, func(a, b recording.Verdict) int { return strings.Compare(a.Criteria, b.Criteria) })
		t.recording.Verdicts = recording.Verdicts{Run: evidence.Run, Given: kept}
		if err := t.recording.SaveHead(ctx, s.cfg.Project); err != nil {
			return err
		}
		s.wrote(t.recording.Dir)
	}
	return nil
}

// spending returns what the provider and this program have asked of the model, or nil if none is named.
func spending(ctx context.Context, suites []*suite) (*result.Spending, error) {
	var total *result.Spending
	var failures []error
	for _, st := range suites {
		if st.judge == nil {
			continue
		}
		var provider result.Spending
		subject := cases.Facts{}.Subject(cases.Assertion{}, nil)
		failures = append(failures, st.decode(ctx, gradedPack, "judgeSpent", subject, &provider))
		total = total.Plus(st.judge.Spending()).Plus(&provider)
	}
	return total, errors.Join(failures...)
}
