// Package launch makes an agent yield a trace: it sets up a workspace, runs the agent's CLI in it
// turn by turn, and reads what happened. It judges nothing.
package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/internal/agent/world"
	"github.com/skillcheck/skillcheck/sdk"
)

// DefaultTimeout bounds a job that names no timeout.
const DefaultTimeout = 10 * time.Minute

// A Job is one run of an agent. Jobs may run at the same time.
type Job struct {
	// Agent names a host. Under Replay it defaults to the recording's.
	Agent string
	// Command is a shell command to run in place of a host. It gets the prompt on stdin, and prints
	// a transcript or a plain answer.
	Command string
	// Model is empty for the agent's default. Under Replay it is the recording's.
	Model string

	// Skills lists the folders of the skills to install.
	Skills []string
	// Plugins are installed with them. The caller has checked that the host can do so, and that their programs may be run.
	Plugins []Plugin
	// Fixtures are copied into the workspace.
	Fixtures []Fixture
	// Project is a folder that links in skills and fixtures may lead to, besides their own.
	Project string
	// Withheld, if set, tells by its source whether a file of a skill or of a fixture's folder stays out.
	Withheld func(source string) bool

	// World is what else surrounds the agent. The caller has checked that its programs may be run.
	World world.World

	Prompt string
	// FollowUps are the prompts of later turns.
	FollowUps []string
	// Answer, if set, is given the trace so far at the end of each turn. A reply other than "" is
	// the next prompt, ahead of any follow-up.
	Answer func(*sdk.Trace) (string, error)
	// Stop, if set, is given the trace while it grows, and ends the run by returning true.
	// It is called from another goroutine.
	Stop func(*sdk.Trace) bool
	// Timeout covers all turns together.
	Timeout time.Duration

	// Record asks for [Outcome.Responses]. A Command has none.
	Record bool
	// Replay, if set, answers in place of the model.
	Replay *replay.Recording
	// Redact removes secrets from the responses. A replay needs the function that its recording
	// had, to compare like with like. The trace and the files are not redacted.
	Redact func(string) string

	// Env is the agent's environment. If nil, it is this program's.
	Env []string

	plain bool
}

// An Outcome is a run that took place, though it may have ended in an error: see Trace.Error.
type Outcome struct {
	Trace *sdk.Trace
	// Stopped reports that [Job.Stop] cut the run short.
	Stopped bool
	// Workspace is the folder that the agent worked in. It exists until Close.
	Workspace string
	// Plugins is the folder that holds the copies of the job's plugins.
	Plugins string
	// Written lists the files, links and empty folders that are new or changed, and Removed the
	// inputs that are gone. Paths are sorted, relative to the workspace, and have forward slashes.
	Written, Removed []string
	// Inputs lists the files that were put into the workspace.
	Inputs []Input
	// Setup is a digest of what the setup made, or "" if the job has none.
	Setup string
	// StandInCalls are the trace's commands as command lines.
	StandInCalls []string
	// Responses is set under [Job.Record].
	Responses *replay.Recording
	// Departures lists where a replay differed from its recording. Any departure makes the trace
	// one that no model produced, so the case must not pass.
	Departures []replay.Departure

	root string
}

// Close removes the workspace.
func (o *Outcome) Close() error { return removeAll(o.root) }

// Run runs a job. If the agent could not do its work, the error is an [*Error]. Unless there is
// an error, the caller must close the outcome.
func Run(ctx context.Context, job Job) (_ *Outcome, err error) {
	if err := job.complete(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, job.Timeout, &Error{job.name(), TimedOut,
		fmt.Sprintf("it had not finished after %s; raise the timeout if it needs longer", job.Timeout)})
	defer cancel()

	space, err := newWorkspace()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = removeAll(space.root)
		}
	}()
	if job.Command != "" {
		return runCommand(ctx, &job, space)
	}
	return runHost(ctx, &job, space)
}

// Ask has a host answer one prompt, with no skills and no use of tools. The answer is the
// trace's Output.
func Ask(ctx context.Context, agent, model, prompt string) (*sdk.Trace, error) {
	outcome, err := Run(ctx, Job{Agent: agent, Model: model, Prompt: prompt, plain: true})
	if err != nil {
		return nil, err
	}
	defer outcome.Close()
	if message := outcome.Trace.Error; message != nil {
		return nil, &Error{agent, Failed, *message}
	}
	return outcome.Trace, nil
}

// complete fills in a job's defaults, and rejects one that cannot run.
func (job *Job) complete() error {
	if r := job.Replay; r != nil {
		if err := r.Check(); err != nil {
			return err
		}
		if job.Command != "" || cmp.Or(job.Agent, r.Agent) != r.Agent {
			return fmt.Errorf("a recording of %s cannot be replayed through %s; record the case again", r.Agent, job.name())
		}
		job.Agent, job.Model = r.Agent, r.Model
	}
	if (job.Agent == "") == (job.Command == "") {
		return errors.New("name either an agent or an agent command")
	}
	if job.Prompt == "" {
		return errors.New("the prompt is empty")
	}
	if job.Env == nil {
		job.Env = os.Environ()
	}
	job.Timeout = cmp.Or(job.Timeout, DefaultTimeout)
	return nil
}

func (job *Job) name() string {
	if job.Command != "" {
		return "the agent command"
	}
	return job.Agent
}
