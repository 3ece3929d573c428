package result

import (
	"slices"
)

// PackTest is the result of pack test.
type PackTest struct {
	Version  int `json:"version"`
	Rules    int `json:"rules"`
	Examples int `json:"examples"`
	// Untested are the rules without an example.
	Untested []string         `json:"untested"`
	Failures []ExampleFailure `json:"failures"`
}

// The kinds of [ExampleFailure].
const (
	ExampleNoisy   = "noisy"   // a finding on a passing example
	ExampleMissing = "missing" // none on a failing one
	ExampleWrong   = "wrong"   // another message or fix than expected
	ExampleBroken  = "broken"  // it could not be run
)

// An ExampleFailure is an example that its rule does not live up to.
type ExampleFailure struct {
	Rule    string `json:"rule"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// ExitCode implements [Document].
func (t *PackTest) ExitCode(strict bool) int {
	switch {
	case slices.ContainsFunc(t.Failures, func(f ExampleFailure) bool { return f.Kind == ExampleBroken }):
		return ExitTrouble
	case len(t.Failures) > 0, strict && len(t.Untested) > 0:
		return ExitFailed
	}
	return ExitPassed
}
