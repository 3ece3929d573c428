package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// runAll runs every attempt. A trial's recording and baseline are saved as soon as its last
// attempt ends, so that an interruption loses little of what was paid for.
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
		if int(at.finished.Add(1)) == s.Repeat && !at.isControl && ctx.Err() == nil {
			at.err = s.keep(context.WithoutCancel(ctx), at.trial)
		}
		return struct{}{}
	})
	return cmp.Or(err, ctx.Err())
}

func (s *session) attempt(ctx context.Context, t *trial) *attempt {
	if s.Mode == Offline && t.recording == nil {
		return s.judgeStored(ctx, t, &attempt{trace: &sdk.Trace{Skills: []string{}}, artifacts: s.cfg.Project.Tree(t.Artifacts)})
	} else if s.Mode == Offline {
		trace, err := t.recording.Trace(s.cfg.Project)
		if err != nil {
			return &attempt{err: err}
		}
		a := &attempt{trace: trace, files: t.recording.Files, imported: t.recording.Imported, outcomes: t.recording.Outcomes}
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
	files, err := recording.Capture(outcome.Workspace, outcome.Written, outcome.Removed)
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
	a.assertions, a.outcomes = s.fresh(t, a, outcome, files, redactor).checkAll(ctx)
	a.questions, err = t.asked(ctx, a.trace)
	return a, err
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

// redacted returns a copy of a trace without secrets.
func redacted(redactor *redact.Redactor, trace *sdk.Trace) (*sdk.Trace, error) {
	var plain any
	data, err := json.Marshal(trace)
	if err == nil {
		err = json.Unmarshal(data, &plain)
	}
	if err == nil {
		data, err = json.Marshal(redactor.Value(plain))
	}
	if err != nil {
		return nil, err
	}
	hidden := &sdk.Trace{}
	return hidden, json.Unmarshal(data, hidden)
}
