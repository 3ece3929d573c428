package launch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/sys/process"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// A command is a conversation with a shell command, which is run again for each turn.
type command struct {
	job    *Job
	space  *workspace
	env    cli.Env
	turns  int
	latest *sdk.Trace
}

func runCommand(ctx context.Context, job *Job, space *workspace) (*Outcome, error) {
	if err := job.checkHonoured(nil); err != nil {
		return nil, err
	}
	if err := space.install(ctx, job, commandSkills...); err != nil {
		return nil, err
	}
	env, err := space.agentEnvironment(job)
	if err != nil {
		return nil, err
	}
	plugins, err := space.copyPlugins(job)
	if err != nil {
		return nil, err
	}
	var copies []string
	for _, plugin := range plugins {
		copies = append(copies, plugin.Dir)
	}
	env["SKILLCHECK_PLUGINS"] = strings.Join(copies, string(filepath.ListSeparator))
	env.Set(cli.Env{"SKILLCHECK_MODEL": job.Model, "SKILLCHECK_SKILLS": filepath.Join(space.dir, ".agents", "skills")})
	shells := &cli.Run{Scratch: space.root, Env: env, StandIns: space.standIns.Bin, Variables: job.variables()}
	if err := shells.GuardShells(); err != nil {
		return nil, err
	}
	return converse(ctx, job, space, &command{job: job, space: space, env: env})
}

func (c *command) trace() *sdk.Trace { return c.latest }

func (c *command) turn(ctx context.Context, prompt string) (bool, error) {
	c.turns++
	c.env["SKILLCHECK_TURN"] = strconv.Itoa(c.turns)
	cmd := process.Shell(c.job.Command)
	cmd.Dir, cmd.Env = c.space.dir, c.env.List()
	end, err := execute(ctx, c.job, c.space, cmd, prompt, c.job.checkStop)
	if err != nil {
		return false, err
	}
	trace, err := c.read(end)
	if err != nil {
		return false, err
	}
	trace.Model = cmp.Or(trace.Model, c.job.Model)
	supplyPrompt(trace, prompt)
	if c.latest == nil {
		c.latest = trace
	} else {
		join(c.latest, trace)
	}
	return end.stopped, nil
}

// supplyPrompt gives a turn's trace the words of its prompt, if the transcript lacks them.
// A later event of the user's without text only parts two streams.
func supplyPrompt(trace *sdk.Trace, prompt string) {
	i := slices.IndexFunc(trace.Events, func(e sdk.Event) bool { return e.Type == sdk.EventUser })
	switch {
	case i >= 0 && trace.Events[i].Text != "":
	case i == 0:
		trace.Events[0].Text = prompt
	default:
		trace.Events = slices.Insert(trace.Events, 0, sdk.Event{Type: sdk.EventUser, Text: prompt})
		noteNamedSkills(trace, prompt)
	}
}

// read returns the trace of one turn. Only a transcript can show a run that ended in an error:
// without one, a command that failed cannot be told from an agent that never started.
func (c *command) read(end exit) (*sdk.Trace, error) {
	trace, _, err := agent.ParseTrace("its output", bytes.NewReader(end.stdout))
	if err != nil && !errors.Is(err, transcript.ErrUnrecognized) {
		return nil, &Error{c.job.name(), Failed, err.Error()}
	}
	if end.failure != nil || trace != nil && trace.Error != nil {
		message := end.complaint(trace)
		reason, down := outage(message)
		if trace == nil && slices.Contains([]int{127, 9009}, end.failure.ExitCode()) { // As sh and cmd.exe report it.
			return nil, &Error{c.job.name(), Missing, message + "; it runs in a fresh workspace, so give a script's absolute path"}
		}
		if down || trace == nil || !responded(trace) {
			return nil, &Error{c.job.name(), reason, message}
		}
		fail(trace, message)
	}
	if end.failure != nil {
		transcript.EndedThere(trace)
	}
	if trace != nil {
		return trace, nil
	}
	printed := source.New("", end.stdout)
	answer := strings.TrimSpace(printed.Text)
	if answer == "" {
		if written, removed, err := c.space.changes(); err != nil {
			return nil, err
		} else if len(written)+len(removed) == 0 {
			return nil, &Error{c.job.name(), Failed, "it printed nothing and wrote no file; have it print a transcript or its answer"}
		}
	}
	trace = &sdk.Trace{Skills: []string{}, Output: answer, Events: []sdk.Event{{Type: sdk.EventAssistant, Text: answer}}}
	if printed.EncodingIsGuessed() {
		trace.Gaps = []sdk.Gap{transcript.GuessedEncoding}
	}
	return trace, nil
}
