package recording

// Verdicts are what models have said of one run.
type Verdicts struct {
	// Run is the digest of its [Exhibit].
	Run   string    `json:"run"`
	Given []Verdict `json:"given"`
}

// A Verdict is a model's word on whether a run meets some criteria.
type Verdict struct {
	// Criteria is what had to be true.
	Criteria string `expr:"criteria" json:"criteria"`
	// Model is the model that judged, as --judge-model named it.
	Model string `expr:"model" json:"model"`
	// Passed is whether it found the criteria met.
	Passed bool `expr:"passed" json:"passed"`
	// Reason is the evidence that it gave.
	Reason string `expr:"reason" json:"reason"`
}

// VerdictsOn returns the recording's verdicts if they are on a run. The recording may be nil.
func (r *Recording) VerdictsOn(run string) []Verdict {
	if r == nil || r.Verdicts.Run != run {
		return nil
	}
	return r.Verdicts.Given
}
