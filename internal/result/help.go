package result

import "github.com/skillcheck/skillcheck/engine"

// Help is what a pack says about a rule.
type Help struct {
	Summary   string `json:"summary,omitempty"`
	Rationale string `json:"rationale,omitempty"`
	Source    string `json:"source,omitempty"`
}

// AddHelp fills in [Checks.Rules], so that a report needs nothing but the result.
// find returns nil for a rule that it does not know.
func (c *Checks) AddHelp(find func(id string) *engine.Rule) {
	if c.Rules == nil {
		c.Rules = map[string]Help{}
	}
	for _, finding := range c.Findings {
		if _, known := c.Rules[finding.Rule]; known {
			continue
		}
		if rule := find(finding.Rule); rule != nil {
			c.Rules[finding.Rule] = Help{Summary: rule.Summary, Rationale: rule.Rationale, Source: rule.Source}
		}
	}
}
