// Package loop starts a skill's eval set, and runs all of it that needs no model.
package loop

import (
	"errors"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/prompts"
	"github.com/skillcheck/skillcheck/internal/eval/trigger"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Scope is that of the static rules on a skill's eval files.
var Scope = engine.Scope{Name: "evals", Facts: reflect.TypeFor[Facts](), Packs: []string{"evals"}}

// Facts are the variables of a rule on a skill's eval files.
type Facts struct {
	// Skill is the skill, or nil if only its eval folder was found.
	Skill *skill.Skill `expr:"skill"`
	// Evals is all that its author keeps to evaluate it.
	Evals Evals `expr:"evals"`
}

// Evals is the content of a skill's eval files, whatever their formats.
type Evals struct {
	// Name is the skill's name.
	Name string `expr:"name"`
	// HasSkill is whether the skill was found. If not, skill is nil.
	HasSkill bool `expr:"hasSkill"`
	// Dir is its eval folder, which may not exist.
	Dir string `expr:"dir"`
	// TriggerSets are its files of labelled prompts.
	TriggerSets []*prompts.Set `expr:"triggerSets"`
	// Prompts are the prompts of all those files.
	Prompts []prompts.Prompt `expr:"prompts"`
	// Cases are its cases.
	Cases []*cases.Case `expr:"cases"`
	// WithoutArtifacts are the cases of cases.json that have neither a folder of output nor a recording.
	WithoutArtifacts []*cases.Case `expr:"withoutArtifacts"`
	// Stale are the cases whose recording no longer fits the skill, the prompt or the fixtures.
	Stale []Unchecked `expr:"stale"`
	// Unrecorded are the cases of other files that have no recording.
	Unrecorded []Unchecked `expr:"unrecorded"`
	// Misplaced are the files of cases that lie where none are read.
	Misplaced []source.Span `expr:"misplaced"`
	// RejectedEdits are the entries of rejected-edits.json.
	RejectedEdits []evalset.RejectedEdit `expr:"rejectedEdits"`

	// skipped is what the search for labelled prompts passed over.
	skipped []prompts.Skipped
}

// unread returns what was read neither as labelled prompts nor as cases.
func (e Evals) unread() []result.Skipped {
	return slices.DeleteFunc(trigger.Skipped(e.skipped), func(s result.Skipped) bool {
		return slices.ContainsFunc(e.Cases, func(c *cases.Case) bool { return c.Path == s.Path })
	})
}

// An Unchecked is a case that has to be recorded before it can be checked.
type Unchecked struct {
	source.Span
	// Name is the case's name.
	Name string `expr:"name"`
	// Reason says why, such as what has changed.
	Reason string `expr:"reason"`
	// Remedy is the command that records it.
	Remedy string `expr:"remedy"`
}

// gather reads every eval file, and reports all that are malformed at once.
func gather(set *evalset.Set) (Facts, error) {
	e := Evals{Name: set.Name, HasSkill: set.Skill != nil, Dir: set.Dir}
	var errs [4]error
	alone := false
	if set.Skill != nil {
		var siblings []discover.Skill
		siblings, errs[0] = discover.Siblings(set.Project, set.Skill.Found)
		alone = len(siblings) == 0
	}
	e.TriggerSets, e.skipped, errs[1] = set.Prompts(alone)
	e.Cases, errs[2] = set.Cases()
	e.RejectedEdits, errs[3] = set.RejectedEdits()
	for _, file := range set.Misplaced() {
		e.Misplaced = append(e.Misplaced, source.Top(file))
	}
	for _, triggers := range e.TriggerSets {
		e.Prompts = append(e.Prompts, triggers.Prompts...)
	}
	return Facts{set.Skill, e}, errors.Join(errs[:]...)
}
