package result

// An Opinion is what a model makes of some results. It has no part in the exit code.
type Opinion struct {
	Spending
	Advice
	// Error says why there is no advice.
	Error string `json:"error,omitempty"`
}

// Advice is a model's own words.
type Advice struct {
	Summary string `json:"summary,omitempty"`
	// Causes are the likely ones of regressions and failures.
	Causes      []string `json:"causes,omitempty"`
	Risks       []string `json:"risks,omitempty"`
	Suggestions []string `json:"suggestions,omitempty"`
}
