package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/launch"
	"github.com/skillcheck/skillcheck/internal/parallel"
	"github.com/skillcheck/skillcheck/internal/recording"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/replay"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// An attempt is one run of a trial. All that it holds is redacted.
type attempt struct {
	// err says why there is no run to judge. The rest is then empty.
	err   error
	trace *sdk.Trace
	files recording.Files
	// imported reports that the files are not known.
	imported   bool
	seen       []string
	responses  *replay.Recording
	departures []replay.Departure

	questions  []Asked
	assertions []result.Assertion
}

// runAll runs every attempt. A trial is recorded as soon as its last attempt ends,
// so that an interruption loses little of what was paid for.
func (s *session) runAll(ctx context.Context, trials []*trial) error {
	type slot struct {
		*trial
		repeat int
	}
	var slots []slot
	for _, t := range trials {
		if t.err == nil && t.attempts == nil && (len(t.changes) == 0 || s.AllowStale) {
			t.attempts = make([]*attempt, s.Repeat)
			for i := range t.attempts {
				slots = append(slots, slot{t, i})
			}
		}
	}
	jobs := s.Jobs
	if s.planned = len(slots); s.Mode == Live {
		jobs = max(jobs, 1) // A vendor limits the rate, so more is for the user to ask.
	}
	_, err := parallel.Map(ctx, jobs, slots, func(at slot) struct{} {
		at.attempts[at.repeat] = s.attempt(ctx, at.trial)
		if int(at.finished.Add(1)) == s.Repeat && s.Record && !at.isControl && ctx.Err() == nil {
			at.err = s.record(at.trial)
		}
		return struct{}{}
	})
	return cmp.Or(err, ctx.Err())
}

func (s *session) attempt(ctx context.Context, t *trial) *attempt {
	if s.Mode == Offline {
		trace, err := t.recording.Trace(s.cfg.Project)
		if err != nil {
			return &attempt{err: err}
		}
		a := &attempt{trace: trace, files: t.recording.Files, imported: t.recording.Imported}
		return s.judgeStored(ctx, t, a)
	}
	number, err := s.admit(t)
	if err != nil {
		return &attempt{err: err}
	}
	s.progress(number, t, "running")
	a, err := s.launch(ctx, t)
	if err != nil {
		a = &attempt{err: err}
	}
	if s.account(t, a); ctx.Err() == nil {
		s.progress(number, t, a.status())
	}
	return a
}

// launch runs an agent, and judges what it did before anything is redacted.
func (s *session) launch(ctx context.Context, t *trial) (*attempt, error) {
	redactor, err := t.suite.redactor()
	if err != nil {
		return nil, err
	}
	job := t.job
	job.Record, job.Redact, job.Answer = s.Record && s.Agent != "" && !t.isControl, redactor.Text, t.answerer(ctx)
	if s.Mode == Live {
		job.Agent, job.Command, job.Model = s.Agent, s.AgentCommand, t.model
	} else if job.Replay, err = t.recording.Responses(s.cfg.Project); err != nil {
		return nil, err
	}
	outcome, err := launch.Run(ctx, job)
	if failure, ok := errors.AsType[*launch.Error](err); ok {
		failure.Detail = redactor.Text(failure.Detail)
	}
	if err != nil {
		return nil, err
	}
	defer outcome.Close()

	settings := t.suite.secrets
	settings.Workspace = outcome.Workspace
	if redactor, err = redact.New(settings); err != nil {
		return nil, err
	}
	files, err := recording.Capture(outcome.Workspace, outcome.Written)
	if err != nil {
		return nil, err
	}
	a := &attempt{files: files.Redacted(redactor.Text), responses: outcome.Responses, departures: outcome.Departures}
	if a.trace, err = redacted(redactor, outcome.Trace); err != nil {
		return nil, err
	}
	for _, in := range outcome.Inputs {
		if in.Seen {
			a.seen = append(a.seen, label(in))
		}
	}
	facts := s.facts(t, a, outcome.Trace, &cases.Workspace{Written: outcome.Written, Path: outcome.Workspace})
	a.assertions = s.assertAll(ctx, t.entry, facts, files, redactor)
	a.questions, err = t.asked(ctx, a.trace)
	return a, err
}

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

// admit numbers a run, unless the suite has been stopped.
func (s *session) admit(t *trial) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := cmp.Or(s.halted[""], s.halted[t.agent+" "+t.model]); err != nil {
		return 0, fmt.Errorf("not run: %w", err)
	}
	s.begun++
	return s.begun, nil
}

// account stops the suite once the budget is spent, and a host once it is known to be unavailable.
func (s *session) account(t *trial, a *attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure, _ := errors.AsType[*launch.Error](a.err)
	switch {
	case failure != nil && s.AgentCommand == "" && failure.Reason != launch.TimedOut && failure.Reason != launch.Failed:
		s.halted[t.agent+" "+t.model] = fmt.Errorf("%s %s", failure.Agent, failure.Reason)
	case a.err != nil || s.TokenBudget <= 0:
	case a.trace.Metrics.Tokens == nil:
		s.halted[""] = errors.New("the agent reports no tokens, so --token-budget cannot be kept")
	default:
		if s.spent += *a.trace.Metrics.Tokens; s.spent >= s.TokenBudget {
			s.halted[""] = fmt.Errorf("the token budget of %d is spent, with %d tokens", s.TokenBudget, s.spent)
		}
	}
}

func (s *session) progress(number int, t *trial, state string) {
	if s.Progress == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	with := strings.TrimSpace(t.agent + " " + t.model)
	fmt.Fprintln(s.Progress, source.Printable(fmt.Sprintf("[%d/%d] %s (%s): %s", number, s.planned, t.Name, with, state)))
}

// status returns the verdict of an attempt's assertions, and of its replay if it is one.
func (a *attempt) status() string {
	has := func(status string) bool {
		return slices.ContainsFunc(a.assertions, func(outcome result.Assertion) bool { return outcome.Status == status })
	}
	switch {
	case a.err != nil || has(result.StatusErrored):
		return result.StatusErrored
	case has(result.StatusFailed) || len(a.departures) > 0:
		return result.StatusFailed
	}
	return result.StatusPassed
}
