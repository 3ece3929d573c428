package result

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// Trigger is the result of trigger.
type Trigger struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	Skill   string `json:"skill"`
	Path    string `json:"path"`
	// PassRate is the accuracy that the pack asks of a set.
	PassRate float64 `json:"passRate"`
	// Sets holds the generated set of an estimate, and then the labelled one if there is any.
	Sets []TriggerSet `json:"sets"`
	// Skipped is what lies among the labelled prompts and was not read as any.
	Skipped []Skipped `json:"skipped,omitempty"`
	// Agent and Model are what ran each prompt Runs times, for at least Tokens in all: a run that
	// is stopped may not report its own.
	Agent  string `json:"agent,omitempty"`
	Model  string `json:"model,omitempty"`
	Runs   int    `json:"runs,omitempty"`
	Tokens int    `json:"tokens,omitempty"`
	// Judge is the model that chose among the skills as Host lists them.
	Judge *Spending `json:"judge,omitempty"`
	Host  string    `json:"host,omitempty"`
	Checks
}

// ExitCode implements [Document].
func (t *Trigger) ExitCode(strict bool) int {
	if slices.ContainsFunc(t.Sets, func(set TriggerSet) bool { return len(set.Errored) > 0 }) {
		return ExitTrouble
	}
	return t.Checks.ExitCode(strict)
}

// Set returns the set of a source, [Generated] or [Labelled], or nil.
func (t *Trigger) Set(source string) *TriggerSet {
	for i := range t.Sets {
		if t.Sets[i].Source == source {
			return &t.Sets[i]
		}
	}
	return nil
}

// Undone returns the checks that could not be done, with one for each reason why prompts errored.
func (t *Trigger) Undone() []Fault {
	faults := slices.Clone(t.Faults)
	for _, set := range t.Sets {
		byReason := map[string]int{}
		for _, c := range set.Errored {
			if _, seen := byReason[c.Error]; !seen {
				byReason[c.Error] = len(faults)
				faults = append(faults, Fault{Rule: t.Command, Message: c.Error})
			}
			fault := &faults[byReason[c.Error]]
			fault.Paths = slices.Compact(append(fault.Paths, c.Path))
		}
	}
	return faults
}

// Skipped is a file, or some rows of one, that holds no labelled prompts for the skill.
type Skipped struct {
	Path string `json:"path"`
	// Rows is the number of rows that were left out, or 0 for the whole file.
	Rows   int    `json:"rows,omitempty"`
	Reason string `json:"reason"`
}

// The sources of a [TriggerSet].
const (
	// Generated prompts are made of the description's own words, and so are only a self-check.
	Generated = "generated"
	// Labelled prompts are the author's.
	Labelled = "labelled"
)

// A TriggerSet is the prompts of one source and their outcomes.
type TriggerSet struct {
	// Source is [Generated] or [Labelled].
	Source string `json:"source"`
	// Method is "estimate" for the offline estimate, or else "agent" or "model".
	Method string `json:"method"`
	// Accuracy is Correct as a share of Total, which is the number of Cases.
	Accuracy float64 `json:"accuracy"`
	Total    int     `json:"total"`
	Correct  int     `json:"correct"`
	// Failed is whether a rule found an error in it.
	Failed bool          `json:"failed"`
	Cases  []TriggerCase `json:"cases"`
	// Add is the words that several missed prompts share and the description lacks, the most frequent first.
	Add []string `json:"add,omitempty"`
	// Rates are those of a measured set: of all its cases, then of each split.
	Rates []TriggerRates `json:"rates,omitempty"`
	// Errored holds the prompts that could not be measured. They count in no figure.
	Errored []TriggerError `json:"errored,omitempty"`
}

// TriggerRates are the rates of "all" prompts, or of the split "train" or "held-out". A share of nothing is nil.
type TriggerRates struct {
	Split     string      `json:"split"`
	Accuracy  *stats.Rate `json:"accuracy"`
	Precision *stats.Rate `json:"precision"`
	Recall    *stats.Rate `json:"recall"`
}

// A TriggerError is a prompt with a run that failed.
type TriggerError struct {
	ID            string `json:"id,omitempty"`
	Prompt        string `json:"prompt"`
	ShouldTrigger bool   `json:"shouldTrigger"`
	Path          string `json:"path"`
	Line          int    `json:"line"`
	// Status is "errored".
	Status string `json:"status"`
	Error  string `json:"error"`
}

// A TriggerCase is a prompt, its label and its outcome.
type TriggerCase struct {
	ID            string `json:"id,omitempty"`
	Prompt        string `json:"prompt"`
	ShouldTrigger bool   `json:"shouldTrigger"`
	// Predicted is whether the skill loads. Score runs from 0 to 1, and is higher when that is likelier.
	Predicted bool    `json:"predicted"`
	Score     float64 `json:"score"`
	// Hits is the number of runs that chose the skill, out of Runs. Both are 0 for an estimate.
	Hits int `json:"hits,omitempty"`
	Runs int `json:"runs,omitempty"`
	// Path and Line place a labelled prompt.
	Path  string `json:"path,omitempty"`
	Line  int    `json:"line,omitempty"`
	Split string `json:"split,omitempty"`
	// From is the neighbour that a near miss was drawn from.
	From string `json:"from,omitempty"`
	// TakenBy is the neighbour that would take the prompt first.
	TakenBy string `json:"takenBy,omitempty"`
	// Winner is the skill that most often loaded first, where that was measured.
	Winner string `json:"winner,omitempty"`
	// Add is those of [TriggerSet.Add] that the prompt has, and Blame the words that the description
	// wrongly claims or rules out.
	Add   []string `json:"add,omitempty"`
	Blame []string `json:"blame,omitempty"`
}
