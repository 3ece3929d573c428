package runner

import (
	"context"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/sdk"
)

// asked returns the questions to the user in a trace.
func (e *entry) asked(ctx context.Context, trace *sdk.Trace) (questions []Asked, err error) {
	subject := cases.Facts{Case: e.Case, Trace: trace}.Subject(cases.Assertion{Span: e.Span}, nil)
	err = e.suite.decode(ctx, packName, "askedQuestions", subject, &questions)
	return questions, plainly(err)
}

// answerer returns a function that replies to the questions of a trace's last turn.
// Each answer is given once, so that an agent which repeats itself costs no more.
func (e *entry) answerer(ctx context.Context) func(*sdk.Trace) (string, error) {
	left := slices.DeleteFunc(slices.Clone(e.Questions), func(q cases.Question) bool { return q.Answer == "" })
	if len(left) == 0 {
		return nil
	}
	turnStart := 0
	return func(trace *sdk.Trace) (string, error) {
		asked, err := e.asked(ctx, trace)
		var answers []string
		left = slices.DeleteFunc(left, func(q cases.Question) bool {
			due := slices.ContainsFunc(asked, func(a Asked) bool { return a.Event >= turnStart && slices.Contains(a.IDs, q.ID) })
			if due {
				answers = append(answers, q.Answer)
			}
			return due
		})
		turnStart = len(trace.Events)
		return strings.Join(answers, "\n"), err
	}
}
