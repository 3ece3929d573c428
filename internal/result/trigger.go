package result

// Trigger is the result of trigger.
type Trigger struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	Skill   string `json:"skill"`
	Path    string `json:"path"`
	// PassRate is the accuracy that the pack asks of a set.
	PassRate float64      `json:"passRate"`
	Sets     []TriggerSet `json:"sets"`
	Checks
}

// A TriggerSet is the prompts of one source and their outcomes.
type TriggerSet struct {
	// Source is "generated" or "labelled".
	Source string `json:"source"`
	// Method is "estimate" for the offline estimate.
	Method   string  `json:"method"`
	Accuracy float64 `json:"accuracy"`
	Total    int     `json:"total"`
	Correct  int     `json:"correct"`
	// Failed is whether a rule found an error in it.
	Failed bool          `json:"failed"`
	Cases  []TriggerCase `json:"cases"`
}

// A TriggerCase is a prompt, its label and its outcome.
type TriggerCase struct {
	ID            string  `json:"id,omitempty"`
	Prompt        string  `json:"prompt"`
	ShouldTrigger bool    `json:"shouldTrigger"`
	Predicted     bool    `json:"predicted"`
	Score         float64 `json:"score"`
	// Path and Line place a labelled prompt.
	Path  string `json:"path,omitempty"`
	Line  int    `json:"line,omitempty"`
	Split string `json:"split,omitempty"`
	// From is the neighbour that a near miss was drawn from.
	From string `json:"from,omitempty"`
	// TakenBy is the neighbour that would take the prompt first.
	TakenBy string `json:"takenBy,omitempty"`
	// Add is the words that the description lacks, and Blame those that it wrongly claims or rules out.
	Add   []string `json:"add,omitempty"`
	Blame []string `json:"blame,omitempty"`
}
