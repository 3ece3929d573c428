package runner

import (
	"errors"
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/sdk"
)

// trialOf returns a trial whose assertions weigh 3 and 1. Each run is a letter for each of
// them: p for passed, f for failed, w for warned and e for errored. With "!" the agent failed.
func trialOf(passRate, minScore float64, runs ...string) *trial {
	statuses := map[rune]string{'p': result.StatusPassed, 'f': result.StatusFailed, 'w': result.StatusWarned, 'e': result.StatusErrored}
	t := &trial{entry: &entry{
		Case:  &cases.Case{PassRate: passRate, MinScore: minScore},
		bound: []*bound{{Assertion: cases.Assertion{Weight: 3}}, {Assertion: cases.Assertion{Weight: 1}}},
	}}
	for _, run := range runs {
		a := &attempt{trace: &sdk.Trace{}}
		for _, letter := range run {
			a.assertions = append(a.assertions, evaluation{Assertion: result.Assertion{Status: statuses[letter]}})
		}
		if run == "!" {
			a = &attempt{err: errors.New("no model")}
		}
		t.attempts = append(t.attempts, a)
	}
	return t
}

func TestTheRunThatDecidesACase(t *testing.T) {
	for _, test := range []struct {
		passRate, minScore float64
		runs               []string
		want               string
	}{
		{1, 1, []string{"pp", "pw"}, result.StatusPassed},
		{1, 1, []string{"pp", "pf"}, result.StatusFailed},
		{1, 0.75, []string{"pp", "pf"}, result.StatusPassed},
		{1, 0.75, []string{"pp", "fp"}, result.StatusFailed},
		{0.5, 1, []string{"ff", "pp"}, result.StatusPassed},
		{0.6, 1, []string{"ff", "pp"}, result.StatusFailed},
		{0.1, 0.1, []string{"pp", "pe"}, result.StatusErrored},
		{0.1, 1, []string{"pp", "!"}, result.StatusErrored},
	} {
		tried := trialOf(test.passRate, test.minScore, test.runs...)
		if got := tried.statusOf(tried.worst()); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAPairThatTheBudgetCutShortIsDropped(t *testing.T) {
	tried := trialOf(1, 1, "pp", "pp")
	tried.control = trialOf(1, 1, "pp", "ff")
	tried.attempts[1] = &attempt{err: overBudget{budget: 1, spent: 2}}
	s := &session{}
	s.dropUnpaid(tried)
	if !s.outOfBudget || len(tried.attempts) != 1 || len(tried.control.attempts) != 1 {
		t.Errorf("the sides have %d and %d runs", len(tried.control.attempts), len(tried.attempts))
	}
}
