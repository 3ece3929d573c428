package runner

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/sdk"
)

// An attempt is one run of a trial. All that it holds is redacted.
type attempt struct {
	// err says why there is no run to judge. The rest is then empty.
	err   error
	trace *sdk.Trace
	files recording.Files
	// setup is a digest of what the setup made, or "".
	setup string
	// imported reports that the files are not known.
	imported bool
	// artifacts, if set, is a folder of output that stands in for a run. The trace is then empty.
	artifacts  engine.Files
	seen       []string
	responses  *replay.Recording
	departures []replay.Departure

	questions  []Asked
	assertions []evaluation
	// outcomes are those that the assertions had on the whole run, in the form that a recording keeps.
	outcomes map[string]string
	// broken holds the ids of the rules on runs that find an error in this run alone, such as that it was cut short.
	broken []string
}

// statusOf returns the verdict on one of a case's runs.
func (e *entry) statusOf(a *attempt) string {
	isErrored := func(outcome evaluation) bool { return outcome.Status == result.StatusErrored }
	isMissed := !reaches(e.scoreOf(a), e.MinScore)
	switch {
	case a.err == nil && isMissed && e.lacksSkill: // What only the skill makes cannot be checked without it.
		return result.StatusFailed
	case a.err != nil || slices.ContainsFunc(a.assertions, isErrored):
		return result.StatusErrored
	case isMissed || len(a.departures) > 0 || len(a.broken) > 0:
		return result.StatusFailed
	}
	return result.StatusPassed
}

// scoreOf returns the share of the assertions, by weight, that a run did not fail. One that warned does not count.
func (e *entry) scoreOf(a *attempt) float64 {
	var missed, total float64
	for i, outcome := range a.assertions {
		if outcome.Status != result.StatusWarned {
			total += e.bound[i].Weight
		}
		if outcome.Status == result.StatusFailed {
			missed += e.bound[i].Weight
		}
	}
	if missed == 0 {
		return 1
	}
	return 1 - missed/total
}

// reaches reports whether a share is at least the one that is needed. Nothing less than all reaches 1.
func reaches(share, needed float64) bool {
	const rounding = 1e-9
	return share >= needed || needed < 1 && share >= needed-rounding
}

// done returns the attempts that have a trace.
func (t *trial) done() []*attempt {
	return slices.DeleteFunc(slices.Clone(t.attempts), func(a *attempt) bool { return a.err != nil })
}

// withStatus returns the attempts that have a status.
func (t *trial) withStatus(status string) []*attempt {
	return slices.DeleteFunc(slices.Clone(t.attempts), func(a *attempt) bool { return t.statusOf(a) != status })
}

// passRate returns the share of the runs that passed, among those that could be checked.
func (t *trial) passRate() stats.Rate {
	passed := len(t.withStatus(result.StatusPassed))
	return stats.NewRate(passed, passed+len(t.withStatus(result.StatusFailed)))
}

// shareLike returns the share of the runs that would pass if one did: those that pass, and if
// that one fails, those that miss no assertion which it meets.
func (t *trial) shareLike(kept *attempt) float64 {
	if t.statusOf(kept) == result.StatusPassed {
		return t.passRate().Rate
	}
	missesMore := func(a *attempt) bool {
		for i, outcome := range a.assertions[:min(len(a.assertions), len(kept.assertions))] {
			if outcome.Status == result.StatusFailed && kept.assertions[i].Status == result.StatusPassed {
				return t.statusOf(a) != result.StatusPassed
			}
		}
		return false
	}
	return stats.NewRate(len(slices.DeleteFunc(t.done(), missesMore)), len(t.done())).Rate
}

// worst returns the attempt that decides a trial, or an empty one if none was made.
func (t *trial) worst() *attempt { return t.worstOf(t.attempts) }

// worstOf passes over the failed runs if the case's pass rate allows for them.
func (t *trial) worstOf(attempts []*attempt) *attempt {
	if len(attempts) == 0 {
		return &attempt{}
	}
	mayFail := reaches(t.passRate().Rate, t.PassRate)
	rank := func(a *attempt) int {
		switch status := t.statusOf(a); {
		case a.err != nil:
			return 0
		case status == result.StatusErrored:
			return 1
		case status == result.StatusFailed && mayFail:
			return 5
		case status == result.StatusFailed:
			return 2
		case a.trace.Error != nil:
			return 3
		}
		return 4
	}
	oddQuestions := distanceFromMean(attempts, func(a *attempt) float64 { return float64(len(a.questions)) })
	oddTokens := distanceFromMean(attempts, (*attempt).tokens)
	return slices.MinFunc(attempts, func(a, b *attempt) int {
		return cmp.Or(
			cmp.Compare(rank(a), rank(b)), cmp.Compare(t.scoreOf(a), t.scoreOf(b)), cmp.Compare(b.warnings(), a.warnings()),
			cmp.Compare(oddQuestions(a), oddQuestions(b)), cmp.Compare(oddTokens(a), oddTokens(b)),
		)
	})
}

func (a *attempt) warnings() (n int) {
	for _, outcome := range a.assertions {
		if outcome.Status == result.StatusWarned {
			n++
		}
	}
	return n
}

// tokens returns 0 if they are not known.
func (a *attempt) tokens() float64 {
	if a.trace == nil || a.trace.Metrics.Tokens == nil {
		return 0
	}
	return float64(*a.trace.Metrics.Tokens)
}

// distanceFromMean returns a function that tells how far a figure of a run is from the mean, which a baseline holds.
func distanceFromMean(attempts []*attempt, figureOf func(*attempt) float64) func(*attempt) float64 {
	mean := 0.0
	for _, a := range attempts {
		mean += figureOf(a) / float64(len(attempts))
	}
	return func(a *attempt) float64 { return math.Abs(figureOf(a) - mean) }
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
		tokens = append(tokens, m.Tokens)
		rounds = append(rounds, m.Rounds)
		durations = append(durations, m.Duration)
		asked = append(asked, new(len(a.questions)))
		runs.Model = cmp.Or(runs.Model, a.trace.Model)
		runs.Departures = append(runs.Departures, a.departures...)
		for _, call := range a.trace.Commands {
			if !call.Answered && !slices.Contains(runs.Unanswered, call) {
				runs.Unanswered = append(runs.Unanswered, call)
			}
		}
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
