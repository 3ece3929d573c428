package runner

import (
	"cmp"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/sdk"
)

// An attempt is one run of a trial. All that it holds is redacted.
type attempt struct {
	// err says why there is no run to judge. The rest is then empty.
	err   error
	trace *sdk.Trace
	files recording.Files
	// imported reports that the files are not known.
	imported bool
	// artifacts, if set, is a folder of output that stands in for a run. The trace is then empty.
	artifacts  *project.Tree
	seen       []string
	responses  *replay.Recording
	departures []replay.Departure

	questions  []Asked
	assertions []result.Assertion
	// outcomes are those that the assertions had on the whole run, in the form that a recording keeps.
	outcomes map[string]string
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

// done returns the attempts that have a trace.
func (t *trial) done() []*attempt {
	return slices.DeleteFunc(slices.Clone(t.attempts), func(a *attempt) bool { return a.err != nil })
}

// worst returns the attempt that decides a trial, or an empty one if none was made.
func (t *trial) worst() *attempt { return worst(t.attempts) }

func worst(attempts []*attempt) *attempt {
	if len(attempts) == 0 {
		return &attempt{}
	}
	rank := func(a *attempt) int {
		return slices.Index([]bool{a.err != nil, a.status() == result.StatusErrored, a.status() == result.StatusFailed, a.err == nil && a.trace.Error != nil, true}, true)
	}
	return slices.MinFunc(attempts, func(a, b *attempt) int { return cmp.Compare(rank(a), rank(b)) })
}

func (t *trial) runs(mode string) Runs { return t.runsOf(mode, t.done()...) }

// runsOf sums up attempts that have a trace.
func (t *trial) runsOf(mode string, attempts ...*attempt) Runs {
	runs := Runs{Mode: mode, Agent: t.agent, Model: t.model, Repeats: len(attempts)}
	var tokens, rounds, durations, asked []*int
	for _, a := range attempts {
		m := a.trace.Metrics
		if transcript.Lacking(a.trace, sdk.PartCost) != "" {
			m.Tokens, m.Rounds = nil, nil
		}
		tokens, rounds, durations = append(tokens, m.Tokens), append(rounds, m.Rounds), append(durations, m.Duration)
		asked = append(asked, new(len(a.questions)))
		runs.Model, runs.Departures = cmp.Or(runs.Model, a.trace.Model), append(runs.Departures, a.departures...)
		if a.trace.Error != nil && !slices.Contains(runs.Errors, *a.trace.Error) {
			runs.Errors = append(runs.Errors, *a.trace.Error)
		}
		for i, q := range a.questions {
			same := func(other Asked) bool { return other.ID == q.ID }
			if !slices.ContainsFunc(runs.Questions, same) {
				runs.Questions = append(runs.Questions, q)
			}
			if !slices.ContainsFunc(a.questions[:i], same) {
				runs.Questions[slices.IndexFunc(runs.Questions, same)].Runs++
			}
		}
	}
	runs.Tokens, runs.Rounds = stats.NewSample(tokens), stats.NewSample(rounds)
	runs.Duration, runs.AskUserCount = stats.NewSample(durations), stats.NewSample(asked)
	return runs
}
