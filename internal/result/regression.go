package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Regression compares runs with their baselines.
type Regression struct {
	// Detected reports a finding against a baseline or, under --against, the verdict regressed.
	Detected bool `json:"detected"`
	// Details is nil where no baseline has the figure.
	Details struct {
		TokensChange  *string `json:"tokensChange"`
		RoundsChange  *int    `json:"roundsChange"`
		AskUserChange *int    `json:"askUserChange"`
	} `json:"details"`
}

// NewRegression totals the changes of the cases that have a baseline.
func NewRegression(tests ...Case) (r Regression) {
	total := func(figure func(Metrics) *int) (change *int, before int) {
		for _, c := range tests {
			if c.Baseline != nil && figure(*c.Baseline) != nil && figure(c.Metrics) != nil {
				before += *figure(*c.Baseline)
				change = new(*cmp.Or(change, new(0)) + *figure(c.Metrics) - *figure(*c.Baseline))
			}
		}
		return change, before
	}
	if change, before := total(func(m Metrics) *int { return m.Tokens }); before > 0 {
		r.Details.TokensChange = new(fmt.Sprintf("%+d%%", int(math.Round(100*float64(*change)/float64(before)))))
	}
	r.Details.RoundsChange, _ = total(func(m Metrics) *int { return m.Rounds })
	r.Details.AskUserChange, _ = total(func(m Metrics) *int { return m.AskUserCount })
	r.Detected = slices.ContainsFunc(tests, func(c Case) bool { return c.Regression.Detected })
	return r
}
