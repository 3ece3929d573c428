package result

import (
	"cmp"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/sdk"
)

// The statuses of a [Case] and of an [Assertion].
const (
	StatusPassed  = "passed"
	StatusFailed  = "failed"
	StatusErrored = "errored" // it could not be checked
	StatusStale   = "stale"   // only a case: its recording is out of date
	StatusWarned  = "warned"  // only an assertion: it missed, and is no error
)

// Test is the result of test.
type Test struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	// SkillName is the skill that owns the cases, or else the paths that were named.
	SkillName string `json:"skillName"`
	// Mode is "live", "replay" or "offline".
	Mode       string      `json:"mode"`
	AllowStale bool        `json:"allowStale,omitempty"`
	Summary    TestSummary `json:"summary"`
	Regression Regression  `json:"regression"`
	// Models sets the models side by side, if a case ran with several.
	Models []Model `json:"models,omitempty"`
	Tests  []Case  `json:"tests"`
	// Ablation is set under --ablate, and Judge if a model is named.
	Ablation *Ablation `json:"ablation,omitempty"`
	Judge    *Spending `json:"judge,omitempty"`
	// Warnings tell of what was left out, and fail under --strict.
	Warnings []string `json:"warnings,omitempty"`
	// Notes tell of what was left out and was not asked for, such as skills without cases.
	Notes []string `json:"notes,omitempty"`
	// Written lists the cases and recordings that were saved.
	Written []string `json:"written,omitempty"`
	// Changed is the ref of --changed.
	Changed string `json:"changed,omitempty"`
	Shard   *Shard `json:"shard,omitempty"`
	// Rules holds, by id, the help of each rule and assertion type that has a finding.
	Rules map[string]Help `json:"rules,omitempty"`
	Strictness
}

// TestSummary counts the tests. The duration is the command's, in milliseconds.
type TestSummary struct {
	Total    int `json:"total"`
	Passed   int `json:"passed"`
	Failed   int `json:"failed"`
	Errored  int `json:"errored"`
	Stale    int `json:"stale"`
	Duration int `json:"duration"`
	ExitCode int `json:"exitCode"`
}

// A Case is the outcome of one case with one model, over all its repeats.
type Case struct {
	Name string `json:"name"`
	// Skill is the skill that owns it, or the folder of a scenario that has none.
	Skill  string `json:"skill"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Split  string `json:"split"`
	Passed bool   `json:"passed"`
	Status string `json:"status"`
	// Message says why it errored or is stale, and Remedy is the command that records it.
	Message string `json:"message,omitempty"`
	Remedy  string `json:"remedy,omitempty"`
	Agent   string `json:"agent"`
	Model   string `json:"model"`
	// Duration and Metrics are means, if there are repeats.
	Duration   *int        `json:"duration"`
	Metrics    Metrics     `json:"metrics"`
	Baseline   *Metrics    `json:"baseline,omitempty"`
	Regression Regression  `json:"regression"`
	Questions  []Question  `json:"questions,omitempty"`
	Repeats    *Repeats    `json:"repeats,omitempty"`
	Without    *Without    `json:"without,omitempty"`
	Assertions []Assertion `json:"assertions"`
	// Checks come from the rules on runs.
	Checks
	// Trace is redacted. With repeats, it and Assertions belong to the worst run.
	Trace *sdk.Trace `json:"trace,omitempty"`
}

// Metrics is what a run cost. A figure that is not known is nil.
type Metrics struct {
	Tokens       *int `json:"tokens"`
	Rounds       *int `json:"rounds"`
	AskUserCount *int `json:"askUserCount"`
}

// A Question is one that the agent put to the user.
type Question struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Repeats is the spread of a case's runs. Those that errored are left out.
type Repeats struct {
	PassRate stats.Rate   `json:"passRate"`
	Tokens   stats.Sample `json:"tokens"`
	Rounds   stats.Sample `json:"rounds"`
}

// An Assertion is the outcome of one of a case's assertions.
type Assertion struct {
	ID      string         `json:"id"`
	Type    string         `json:"type"`
	Args    map[string]any `json:"args,omitempty"`
	Path    string         `json:"path,omitempty"` // of its own file, which for a grader is not the case's
	Line    int            `json:"line"`
	Status  string         `json:"status"`
	Message string         `json:"message,omitempty"` // why it errored
	// Findings hold the evidence, and Events the indexes of the trace's events that they point at.
	Findings []Finding `json:"findings,omitempty"`
	Events   []int     `json:"events,omitempty"`
}

// Column returns the name under which the case's model is set beside others.
func (c Case) Column() string { return cmp.Or(c.Model, c.Agent) }

// PassRate returns the share of the case's runs that passed, among those that could be checked.
func (c Case) PassRate() stats.Rate {
	switch {
	case c.Repeats != nil:
		return c.Repeats.PassRate
	case c.Status == StatusPassed:
		return stats.NewRate(1, 1)
	case c.Status == StatusFailed:
		return stats.NewRate(0, 1)
	}
	return stats.NewRate(0, 0)
}

// Summarize works out all that follows from the tests.
func (t *Test) Summarize(strict bool) {
	counts := map[string]int{}
	for _, c := range t.Tests {
		counts[c.Status]++
	}
	t.Summary = TestSummary{
		Total: len(t.Tests), Passed: counts[StatusPassed], Failed: counts[StatusFailed], Errored: counts[StatusErrored],
		Stale: counts[StatusStale], Duration: t.Summary.Duration, ExitCode: t.ExitCode(strict),
	}
	t.Regression, t.Models, t.Ablation = NewRegression(t.Tests...), compareModels(t.Tests), newAblation(t.Tests)
}

// ExitCode implements [Document].
func (t *Test) ExitCode(strict bool) int {
	code := ExitPassed
	if strict && len(t.Warnings) > 0 {
		code = ExitFailed
	}
	for _, c := range t.Tests {
		warned := c.Count(engine.Warning) > 0 || slices.ContainsFunc(c.Assertions, func(a Assertion) bool { return a.Status == StatusWarned })
		switch {
		case c.Status == StatusErrored, c.Without != nil && c.Without.Status == StatusErrored:
			return ExitTrouble
		case c.Status == StatusFailed, c.Status == StatusStale && (strict || !t.AllowStale), strict && warned:
			code = ExitFailed
		}
	}
	return code
}
