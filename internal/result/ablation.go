package result

import (
	"cmp"

	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// A Control is how a case did on the other side of a comparison.
type Control struct {
	Status string `json:"status"`
	// Message says why it errored.
	Message  string     `json:"message,omitempty"`
	PassRate stats.Rate `json:"passRate"`
	Metrics  Metrics    `json:"metrics"`
}

// Without is how a case did without its skill.
type Without struct {
	Control
	// EitherWay holds the ids of the assertions that every run passed, with the skill and without.
	EitherWay []string `json:"passesEitherWay"`
	// Shared is set if some assertions apply only with the skill. It is how often the runs with it passed the others.
	Shared *stats.Rate `json:"sharedPassRate,omitempty"`
}

// An Ablation is what the skill changes, over the cases that could be checked both ways.
type Ablation struct {
	With    stats.Rate `json:"with"`
	Without stats.Rate `json:"without"`
	Ranking
	// TokensChange and RoundsChange are what the skill adds, or nil if that is not known.
	TokensChange *string `json:"tokensChange"`
	RoundsChange *int    `json:"roundsChange"`
}

// A Ranking says whether one way to run the same cases does better than another.
type Ranking struct {
	// Verdict is "better", "worse", or "inconclusive" if luck explains the difference.
	Verdict string `json:"verdict,omitempty"`
	// MoreRuns is about how many more repeats would tell if the rates held, or 0.
	MoreRuns int `json:"moreRuns,omitempty"`
}

func rank(cases []stats.Case) Ranking {
	decision := stats.Decide(cases)
	switch decision.Verdict {
	case stats.Improved:
		return Ranking{Verdict: "better"}
	case stats.Regressed:
		return Ranking{Verdict: "worse"}
	}
	if decision.IsLevel {
		return Ranking{Verdict: "inconclusive"} // At these rates, no number of runs would put one first.
	}
	return Ranking{Verdict: "inconclusive", MoreRuns: decision.MoreRuns}
}

// newAblation returns nil if no case could be checked both ways.
func newAblation(tests []Case) *Ablation {
	var a Ablation
	var rates []stats.Case
	var costs []Case
	for _, c := range tests {
		if c.Without == nil || c.Status == StatusErrored || c.Without.Status == StatusErrored {
			continue
		}
		with := *cmp.Or(c.Without.Shared, new(c.PassRate()))
		if with.Trials == 0 {
			continue
		}
		a.With = a.With.Add(with)
		a.Without = a.Without.Add(c.Without.PassRate)
		rates = append(rates, stats.Case{{Before: c.Without.PassRate, After: with}})
		costs = append(costs, Case{Metrics: c.Metrics, Baseline: &c.Without.Metrics})
	}
	if rates == nil {
		return nil
	}
	cost := NewRegression(costs...).Details
	a.Ranking, a.TokensChange, a.RoundsChange = rank(rates), cost.TokensChange, cost.RoundsChange
	return &a
}
