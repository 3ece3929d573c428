package result

// The trends of a comparison.
const (
	Improved     = "improved"
	Regressed    = "regressed"
	Unchanged    = "unchanged"
	Inconclusive = "inconclusive"
)

// A Recorded is a snapshot of the run history, in short.
type Recorded struct {
	Command    string `json:"command"`
	Agent      string `json:"agent,omitempty"`
	Model      string `json:"model,omitempty"`
	RecordedAt string `json:"recordedAt"`
	Errors     int    `json:"errors"`
	Warnings   int    `json:"warnings"`
}

// A Check is something that a run checks: a rule's finding, or a case's assertion.
type Check struct {
	// ID is the same in every run.
	ID string `expr:"id" json:"id"`
	// Rule is the id of its rule or assertion type, or "" in a snapshot of skill-eval.
	Rule string `expr:"rule" json:"rule,omitempty"`
	// Severity is "error" or "warning".
	Severity string `expr:"severity" json:"severity,omitempty"`
	// Message is that of its latest failure.
	Message string `expr:"message" json:"message"`
	// Case is the name of its case, or "".
	Case string `expr:"case" json:"case,omitempty"`
	// Split is that case's split, or "".
	Split string `expr:"split" json:"split,omitempty"`
	Path  string `json:"path,omitempty"`
	Line  int    `json:"line,omitempty"`
}

// Compare is the result of compare.
type Compare struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	Skill   string `json:"skill"`
	// Comparisons has one for each model of the last command.
	Comparisons []Comparison `json:"comparisons"`
	Strictness
}

// A Comparison is what changed between two snapshots.
type Comparison struct {
	Before       Recorded `json:"before"`
	After        Recorded `json:"after"`
	Trend        string   `json:"trend"`
	NewlyFailing []Check  `json:"newlyFailing"`
	NewlyPassing []Check  `json:"newlyPassing"`
	StillFailing []Check  `json:"stillFailing"`
	// NotCompared holds what only one of the runs checked. The message says why.
	NotCompared []Check `json:"notCompared,omitempty"`
	Splits      []Split `json:"splits,omitempty"`
	// Gate is "passed" or "failed" with --gate.
	Gate string `json:"gate,omitempty"`
	Checks
}

// A Split tallies the train cases, or the held-out ones, of the later run.
type Split struct {
	// Name is "train" or "held-out".
	Name string `expr:"name" json:"name"`
	// Cases is the number of cases in it.
	Cases int `expr:"cases" json:"cases"`
	// Passed is the number that ran and passed.
	Passed int `expr:"passed" json:"passed"`
	// NotRun holds the names of those that were filtered out, stale, errored or had nothing to check.
	NotRun []string `expr:"notRun" json:"notRun,omitempty"`
	// NewlyFailing is the number of their checks that regressed.
	NewlyFailing int `expr:"newlyFailing" json:"newlyFailing"`
	// NewlyPassing is the number of their checks that improved.
	NewlyPassing int `expr:"newlyPassing" json:"newlyPassing"`
	// Edited holds the ids of their checks on which a rule on edits had a finding.
	Edited []string `expr:"edited" json:"edited,omitempty"`
}

// ExitCode implements [Document].
func (c *Compare) ExitCode(strict bool) int {
	code := ExitPassed
	for _, comparison := range c.Comparisons {
		code = max(code, comparison.ExitCode(strict))
	}
	return code
}
