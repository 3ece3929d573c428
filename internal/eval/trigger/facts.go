package trigger

import (
	"reflect"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Scope is that of the rules on a set of prompts and its outcomes.
var Scope = engine.Scope{Name: "trigger", Facts: reflect.TypeFor[Facts](), Packs: []string{"trigger"}}

// Facts are the variables of a rule on triggering. It runs once for each set.
type Facts struct {
	// Skill is the skill that the prompts are meant to load or to leave alone.
	Skill *skill.Skill `expr:"skill"`
	// Set is the prompts and what became of them.
	Set *Set `expr:"set"`
	// Missing are the places in the skill's catalog where git may track a skill that the checkout lacks.
	Missing []Missing `expr:"missing"`
}

// Missing is a place where a rival may be, such as a submodule that is not checked out.
type Missing struct {
	// Path is its display path.
	Path string `expr:"path"`
	// Reason gives the cause and the remedy.
	Reason string `expr:"reason"`
}

// estimated is the method that needs no model.
const estimated = "estimate"

// A Set is prompts of one source, with their outcomes. Its position is the
// author's file or, for generated prompts, the description.
type Set struct {
	source.Span
	// Source is "generated", or "labelled" for the author's prompts.
	Source string `expr:"source"`
	// Method is how the outcomes were found: "estimate" for the offline estimate, "agent" by running
	// a real one, or "model" by asking one. A prompt that could not be measured is not in the set.
	Method string `expr:"method"`
	// Cases are the prompts in order.
	Cases []*Case `expr:"cases"`
	// Correct is the number of cases whose outcome matches their label.
	Correct int `expr:"correct"`
	// Accuracy is Correct as a share of all cases.
	Accuracy float64 `expr:"accuracy"`
	// Add holds, for an estimate of labelled prompts, the words that several missed prompts share
	// and the description lacks, the most frequent first.
	Add []string `expr:"add"`
	// Unseen is the end of the description that an estimate left out because Codex cuts it, or "".
	Unseen string `expr:"unseen"`

	errored []result.TriggerError
}

// A Case is a prompt, its label and its outcome. Its position is the prompt in
// the author's file, or the description.
type Case struct {
	source.Span
	// ID is the author's name for it, or "".
	ID string `expr:"id"`
	// Prompt is what the user says.
	Prompt string `expr:"prompt"`
	// ShouldTrigger is whether the skill is meant to load.
	ShouldTrigger bool `expr:"shouldTrigger"`
	// Split is the part of the set that the author put it in, or "".
	Split string `expr:"split"`
	// From is the neighbouring skill that a generated near miss was drawn from, or "".
	From string `expr:"from"`
	Outcome
}

// An Outcome is what a method found for a prompt.
type Outcome struct {
	// Predicted is whether the skill loads.
	Predicted bool `expr:"predicted"`
	// Score runs from 0 to 1, and is higher when loading is likelier. Measured, it is the share of runs.
	Score float64 `expr:"score"`
	// Hits is, in a measured set, the number of runs in which the skill loaded.
	Hits int `expr:"hits"`
	// Runs is the number of runs, or 0 for an estimate.
	Runs int `expr:"runs"`
	// TakenBy is the skill of the catalog that would take the prompt first, or "".
	TakenBy string `expr:"takenBy"`
	// Winner is, in a measured set, the skill that most often loaded first, or "".
	Winner string `expr:"winner"`
	// Add holds, for a prompt that is wrongly missed, those of the set's words to add that it has.
	Add []string `expr:"add"`
	// Unseen is the end of the description that an estimate left out because Codex cuts it, or "".
	Unseen string `expr:"unseen"`
	// Blame holds, for a wrong outcome, the words of the prompt that the description
	// wrongly claims or wrongly rules out.
	Blame []string `expr:"blame"`
}

// record takes the outcomes that a method found, one for each case.
func (s *Set) record(method string, outcomes []Outcome) {
	s.Method = method
	for i, c := range s.Cases {
		c.Outcome = outcomes[i]
		if c.Predicted == c.ShouldTrigger {
			s.Correct++
		}
	}
	s.Accuracy = float64(s.Correct) / float64(max(len(s.Cases), 1))
}
