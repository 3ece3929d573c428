package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// A slot is the place of one run among the attempts of a trial.
type slot struct {
	*trial
	repeat int
}

// repeatsOf returns how often a trial is run.
func (s *session) repeatsOf(t *trial) int {
	if s.Mode == Live {
		return cmp.Or(s.Repeat, t.Repeat, 1)
	}
	return cmp.Or(s.Repeat, 1)
}

// runAll runs every attempt. A trial's recording and baseline are saved as soon as its last
// attempt ends, so that an interruption loses little of what was paid for.
func (s *session) runAll(ctx context.Context, trials []*trial) error {
	var slots []slot
	for _, t := range trials {
		if t.err == nil && t.attempts == nil && (len(t.changes) == 0 || s.AllowStale) {
			t.attempts = make([]*attempt, s.repeatsOf(t))
			for i := range t.attempts {
				slots = append(slots, slot{t, i})
			}
		}
	}
	s.planned = len(slots)
	return s.fill(ctx, slots, func(t *trial) {
		isLast := int(t.finished.Add(1)) == len(t.attempts)
		if isLast && !t.isControl && ctx.Err() == nil {
			t.err = s.keep(context.WithoutCancel(ctx), t)
		}
	})
}

// fill makes an attempt for each slot, and calls ended after each.
func (s *session) fill(ctx context.Context, slots []slot, ended func(*trial)) error {
	jobs := s.Jobs
	if s.Mode == Live {
		jobs = max(jobs, 1) // A vendor limits the rate, so more is for the user to ask.
	}
	_, err := parallel.Map(ctx, jobs, slots, func(at slot) struct{} {
		at.attempts[at.repeat] = s.attempt(ctx, at.trial)
		ended(at.trial)
		return struct{}{}
	})
	return cmp.Or(err, ctx.Err())
}

// attempt gathers one piece of evidence on a trial, and judges it.
func (s *session) attempt(ctx context.Context, t *trial) *attempt {
	switch {
	case t.onArtifacts:
		return s.judgeStored(ctx, t, s.artifactsOf(t))
	case s.Mode == Offline:
		return s.judgeStored(ctx, t, s.recorded(t))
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
	a.broken = s.brokenBy(ctx, t, a)
	s.account(t, a)
	if ctx.Err() == nil {
		s.progress(number, t, t.statusOf(a))
	}
	return a
}

// recorded returns the run that a trial's recording holds.
func (s *session) recorded(t *trial) *attempt {
	trace, err := t.recording.Trace(s.cfg.Project)
	if err != nil {
		return &attempt{err: err}
	}
	r := t.recording
	return &attempt{trace: trace, files: r.Files, setup: r.Setup, imported: r.Imported, outcomes: r.Outcomes}
}

// launch runs an agent, and judges what it did before anything is redacted.
func (s *session) launch(ctx context.Context, t *trial) (*attempt, error) {
	settings := t.suite.secrets
	settings.Environ = slices.Concat(settings.Environ, t.World.Environ())
	settings.Memory = new(redact.Memory)
	redactor, err := redact.New(settings)
	if err != nil {
		return nil, err
	}
	redactor.Notice(t.said(), s.AgentCommand)
	job := t.equippedJob()
	job.Record = s.Record && s.Agent != "" && !t.isControl
	job.Redact = redactor.Text
	job.Answer = t.answerer(ctx)
	if s.Mode == Live {
		job.Agent, job.Command, job.Model = s.Agent, s.AgentCommand, t.model
	} else {
		job.Replay, err = t.recording.Responses(s.cfg.Project)
	}
	if err != nil {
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

	settings.Workspace, settings.Plugins = outcome.Workspace, outcome.Plugins
	redactor, err = redact.New(settings)
	if err != nil {
		return nil, err
	}
	files, err := recording.Capture(outcome.Workspace, outcome.Written, outcome.Removed)
	if err != nil {
		return nil, err
	}
	t.noteMissingTurn(outcome.Trace, redactor.Text)
	said, given := append(transcript.Texts(outcome.Trace), outcome.StandInCalls...), s.givenTexts(t.entry)
	s.cfg.Gate.Notice(slices.Concat(said, given)...)
	redactor.Notice(slices.Concat(said, files.Texts(), given)...)
	a := &attempt{responses: outcome.Responses, departures: outcome.Departures, setup: outcome.Setup}
	a.trace, err = redacted(redactor, outcome.Trace)
	if err != nil {
		return nil, err
	}
	a.files = files.Redacted(redactor.Text)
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
	planned := strconv.Itoa(s.planned)
	if s.stopsEarly() {
		planned = "at most " + planned
	}
	s.tell("[%d/%s] %s (%s): %s", number, planned, t.Name, strings.TrimSpace(t.agent+" "+t.model), state)
}

// tell writes a line of progress.
func (s *session) tell(format string, args ...any) {
	if s.Progress == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	fmt.Fprintln(s.Progress, source.Printable(fmt.Sprintf(format, args...)))
}

// redacted returns a copy of a trace without secrets.
func redacted(redactor *redact.Redactor, trace *sdk.Trace) (*sdk.Trace, error) {
	whole := *trace
	whole.Commands = slices.Clone(trace.Commands)
	for i, call := range whole.Commands { // Some passwords are known only behind the name of their program.
		whole.Commands[i].Args = strings.TrimPrefix(redactor.Text(call.Command+" "+call.Args), call.Command+" ")
	}
	var plain any
	data, err := json.Marshal(whole)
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
