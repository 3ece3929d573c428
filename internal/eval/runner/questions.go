package runner

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/text/redact"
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
		return e.spoken(strings.Join(answers, "\n")), err
	}
}

// spoken returns a text of the user's as the agent gets it, with folders for the marks that redaction left.
func (e *entry) spoken(text string) string {
	home := cmp.Or(e.suite.secrets.Home, "~")
	return strings.NewReplacer(redact.HomeMark, home, redact.WorkspaceMark, ".").Replace(text)
}

// said returns a case's prompts and answers as one text.
func (e *entry) said() string {
	texts := append([]string{e.Prompt}, e.FollowUps...)
	for _, q := range e.Questions {
		texts = append(texts, transcript.Reply(q.ID, q.Answer), transcript.Reply(q.Pattern, q.Answer))
	}
	return strings.Join(texts, "\n")
}

// noteRedactedPrompt tells the user that a live agent gets a placeholder, and not what they once wrote.
func (s *session) noteRedactedPrompt(e *entry) {
	if s.Mode == Live && strings.Contains(e.said(), redact.Placeholder) {
		s.note("the prompt in %s has %s for a secret or an address, and the agent gets it so; write a made-up value there",
			e.Path, redact.Placeholder)
	}
}
