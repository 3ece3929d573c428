package result

import "github.com/skillcheck/skillcheck/sdk"

// Trace is the result of normalizing a transcript.
type Trace struct {
	*sdk.Trace
	// Warnings name what had to be left out.
	Warnings []string `json:"-"`
}

// ExitCode implements [Document]. A run that ended in an error has still been read.
func (t *Trace) ExitCode(strict bool) int {
	if strict && len(t.Warnings) > 0 {
		return ExitFailed
	}
	return ExitPassed
}
