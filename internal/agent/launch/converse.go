package launch

import (
	"context"
	"slices"
	"time"

	"github.com/skillcheck/skillcheck/sdk"
)

// maxAnswers bounds how often [Job.Answer] is followed, since an agent may repeat its question.
const maxAnswers = 20

// A runner runs the turns of one conversation.
type runner interface {
	// turn sends a prompt and waits for the agent to finish or be stopped.
	turn(ctx context.Context, prompt string) (stopped bool, err error)
	// trace returns all turns so far.
	trace() *sdk.Trace
}

// converse runs a job's turns in a workspace that is ready, and gathers the outcome.
func converse(ctx context.Context, job *Job, space *workspace, r runner) (*Outcome, error) {
	if err := space.survey(); err != nil {
		return nil, err
	}
	outcome := &Outcome{Workspace: space.dir, Plugins: space.pluginsFolder(), Inputs: space.inputs, Setup: space.made, root: space.root}
	started := time.Now()
	followUps, answers := job.FollowUps, 0
	for prompt := job.Prompt; prompt != ""; {
		var err error
		outcome.Stopped, err = r.turn(ctx, prompt)
		if err != nil {
			return nil, err
		}
		outcome.Trace, prompt = r.trace(), ""
		if outcome.Stopped || outcome.Trace.Error != nil {
			break
		}
		if job.Answer != nil && answers < maxAnswers {
			prompt, err = job.Answer(outcome.Trace)
			if err != nil {
				return nil, err
			}
		}
		if prompt != "" {
			answers++
		} else if len(followUps) > 0 {
			prompt, followUps = followUps[0], followUps[1:]
		}
	}
	if outcome.Stopped {
		excuseStop(outcome.Trace)
	}
	if outcome.Trace.Metrics.Duration == nil {
		outcome.Trace.Metrics.Duration = new(int(time.Since(started).Milliseconds()))
	}
	var err error
	outcome.StandInCalls, err = space.standIns.Report(outcome.Trace)
	if err != nil {
		return nil, &Error{job.name(), Failed, err.Error()}
	}
	outcome.Written, outcome.Removed, err = space.changes()
	if err != nil {
		return nil, err
	}
	return outcome, nil
}

// excuseStop removes from a trace what only shows that it was cut off on purpose.
func excuseStop(trace *sdk.Trace) {
	trace.Gaps = nil
	if trace.Error != nil {
		trace.Error = nil
		trace.Events = slices.DeleteFunc(trace.Events, func(e sdk.Event) bool { return e.Type == sdk.EventError })
	}
}
