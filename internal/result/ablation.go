package result

import "github.com/skillcheck/skillcheck/internal/result/stats"

// Without is how a case did without its skill.
type Without struct {
	Status string `json:"status"`
	// Message says why it errored.
	Message  string     `json:"message,omitempty"`
	PassRate stats.Rate `json:"passRate"`
	Metrics  Metrics    `json:"metrics"`
	// EitherWay holds the ids of the assertions that every run passed, with the skill and without.
	EitherWay []string `json:"passesEitherWay"`
}

// An Ablation is what the skill changes, over the cases that could be checked both ways.
type Ablation struct {
	With    stats.Rate `json:"with"`
	Without stats.Rate `json:"without"`
	// Verdict is "better", "worse", or "inconclusive" if the intervals overlap.
	Verdict string `json:"verdict"`
	// TokensChange and RoundsChange are what the skill adds, or nil if that is not known.
	TokensChange *string `json:"tokensChange"`
	RoundsChange *int    `json:"roundsChange"`
}

// newAblation returns nil if no case could be checked both ways.
func newAblation(tests []Case) *Ablation {
	var a Ablation
	var pairs []Case
	for _, c := range tests {
		if c.Without != nil && c.Status != StatusErrored && c.Without.Status != StatusErrored {
			a.With, a.Without = a.With.Add(c.PassRate()), a.Without.Add(c.Without.PassRate)
			pairs = append(pairs, Case{Metrics: c.Metrics, Baseline: &c.Without.Metrics})
		}
	}
	if pairs == nil {
		return nil
	}
	cost := NewRegression(pairs...).Details
	a.Verdict, a.TokensChange, a.RoundsChange = a.With.Against(a.Without), cost.TokensChange, cost.RoundsChange
	return &a
}
