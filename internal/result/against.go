package result

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// Against is what an edit changed, over the cases that ran on the skill before it and after it.
type Against struct {
	// Ref is the git ref that holds the skill as it was, as the user wrote it.
	Ref    string     `json:"ref"`
	Before stats.Rate `json:"before"`
	After  stats.Rate `json:"after"`
	// MoreRuns is, for an inconclusive verdict, about how many more runs a side would tell if the rates held, or 0.
	MoreRuns int `json:"moreRuns,omitempty"`
	// OutOfBudget reports that --token-budget ended the runs before they could tell.
	OutOfBudget bool `json:"outOfBudget,omitempty"`
	// Unedited names the skills that are the same as in Ref.
	Unedited []string `json:"unedited,omitempty"`
}

// Before is how a case did with its skill as it is in the ref of --against.
type Before struct {
	Control
	// Assertions holds the pass rate of each assertion, by its id.
	Assertions map[string]stats.Rate `json:"assertions,omitempty"`
	// Decisive holds the ids of the assertions on which a verdict of improved or regressed rests,
	// if the case as a whole does not show it.
	Decisive []string `json:"decisive,omitempty"`
	// SameSkill reports that the skill was not edited, so that any difference is chance.
	SameSkill bool `json:"sameSkill,omitempty"`
	// Answers are set if the pass rates differ.
	Answers *Answers `json:"answers,omitempty"`
}

// Answers are the last answers of two runs that show a difference, one from each side.
type Answers struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// Pairs returns the pass rates of a case that ran under --against, and then those of its assertions.
func (c Case) Pairs() stats.Case {
	pairs := stats.Case{{Before: c.Before.PassRate, After: c.PassRate()}}
	for _, a := range c.Assertions {
		pairs = append(pairs, stats.Pair{Before: c.Before.Assertions[a.ID], After: a.Rate()})
	}
	return pairs
}

// IsFlaky reports that a case both passed and failed with one and the same skill.
func (c Case) IsFlaky() bool {
	if c.Before == nil || !c.Before.SameSkill {
		return false
	}
	return !c.PassRate().Add(c.Before.PassRate).IsUnanimous()
}

// takeVerdicts gives a case the verdict that follows from those on its [Case.Pairs].
func (c *Case) takeVerdicts(verdicts []stats.Verdict) {
	c.Verdict = stats.Overall(verdicts)
	c.Regression.Detected = c.Regression.Detected || c.Verdict == stats.Regressed
	c.Before.Decisive = nil
	ofWhole, ofAssertions := verdicts[0], verdicts[1:]
	if c.Verdict == ofWhole || c.Verdict == stats.Inconclusive {
		return
	}
	for i, a := range c.Assertions {
		if ofAssertions[i] == c.Verdict {
			c.Before.Decisive = append(c.Before.Decisive, a.ID)
		}
	}
}

// decide gives the verdicts of --against.
func (t *Test) decide() {
	a := t.Against
	a.Before, a.After = stats.Rate{}, stats.Rate{}
	var edited []*Case
	var pairs []stats.Case
	for i := range t.Tests {
		c := &t.Tests[i]
		if c.Before == nil || c.isUnchecked() {
			continue
		}
		a.Before = a.Before.Add(c.Before.PassRate)
		a.After = a.After.Add(c.PassRate())
		if c.Before.SameSkill {
			c.Verdict = stats.Unchanged
			continue
		}
		edited = append(edited, c)
		pairs = append(pairs, c.Pairs())
	}
	decision := stats.Decide(pairs)
	for i, c := range edited {
		c.takeVerdicts(decision.Checks[i])
	}
	t.Verdict, a.MoreRuns = decision.Verdict, decision.MoreRuns
	mayHideFall := slices.ContainsFunc(t.Tests, Case.isUnchecked) && t.Verdict != stats.Regressed
	if mayHideFall || a.OutOfBudget && t.Verdict == stats.Unchanged {
		t.Verdict = stats.Inconclusive
	}
}
