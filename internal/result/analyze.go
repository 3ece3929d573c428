package result

// Analyze is the result of analyze.
type Analyze struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	Skill   string `json:"skill"`
	// Analyses has one for each model of the last command.
	Analyses []Analysis `json:"analyses"`
	// Rejected holds the edits that were tried and given up.
	Rejected []RejectedEdit `json:"rejectedEdits,omitempty"`
	// Next is what to do once the failures are dealt with.
	Next string `json:"next"`
	// Opinion is set if a model is named.
	Opinion *Opinion `json:"opinion,omitempty"`
}

// An Analysis is the failures of a snapshot by kind, the largest group first.
type Analysis struct {
	Recorded
	Groups []FailureGroup `json:"groups"`
	Checks
}

// A FailureGroup is the failures of one kind.
type FailureGroup struct {
	Kind     string           `json:"kind"`
	Advice   string           `json:"advice"`
	Failures []CountedFailure `json:"failures"`
}

// A CountedFailure is a failure and the number of recent runs that had it.
type CountedFailure struct {
	Check
	Times int `json:"times"`
	// Notes are what the rules on failures said of it.
	Notes []string `json:"notes,omitempty"`
}

// ExitCode implements [Document]. It is that of the runs which are analyzed.
func (a *Analyze) ExitCode(strict bool) int {
	code := ExitPassed
	for _, analysis := range a.Analyses {
		code = max(code, analysis.ExitCode(strict))
		if analysis.Errors > 0 || strict && analysis.Warnings > 0 {
			code = max(code, ExitFailed)
		}
	}
	return code
}
