package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/stats"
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
	// Warnings tell of what was left out.
	Warnings []string `json:"warnings,omitempty"`
	// Written lists the cases and recordings that were saved.
	Written []string `json:"written,omitempty"`
	// Changed is the ref of --changed.
	Changed string `json:"changed,omitempty"`
	Shard   *Shard `json:"shard,omitempty"`
	// Rules holds, by id, the help of each rule and assertion type that has a finding.
	Rules map[string]Help `json:"rules,omitempty"`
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
	Line    int            `json:"line"`
	Status  string         `json:"status"`
	Message string         `json:"message,omitempty"` // why it errored
	// Findings hold the evidence, and Events the indexes of the trace's events that they point at.
	Findings []Finding `json:"findings,omitempty"`
	Events   []int     `json:"events,omitempty"`
}

// Regression compares runs with their baselines.
type Regression struct {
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

// A Model is how one model did over all cases.
type Model struct {
	Name     string     `json:"name"`
	PassRate stats.Rate `json:"passRate"`
	// Verdict compares it with the first model: "better", "worse", or "inconclusive" if the intervals overlap.
	Verdict string `json:"verdict,omitempty"`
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

func compareModels(tests []Case) (models []Model) {
	// Models that have no case in common cannot be compared.
	if len(slices.CompactFunc(slices.Clone(tests), func(a, b Case) bool { return a.Path == b.Path && a.Name == b.Name })) == len(tests) {
		return nil
	}
	for _, c := range tests {
		i := slices.IndexFunc(models, func(m Model) bool { return m.Name == c.Column() })
		if c.Column() == "" {
			continue
		} else if i < 0 {
			i, models = len(models), append(models, Model{Name: c.Column()})
		}
		models[i].PassRate = models[i].PassRate.Add(c.PassRate())
	}
	if len(models) < 2 {
		return nil
	}
	for i := 1; i < len(models); i++ {
		models[i].Verdict = models[i].PassRate.Against(models[0].PassRate)
	}
	return models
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
