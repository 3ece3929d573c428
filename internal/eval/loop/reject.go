package loop

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
)

// Reject adds an entry to rejected-edits.json, unless one of the rules that the parameter
// reject_refusals names finds fault with it.
func Reject(ctx context.Context, set *evalset.Set, edit result.RejectedEdit) (*result.Written, error) {
	var settings struct {
		Refusals []string `json:"reject_refusals"`
	}
	if err := set.Params("evals", &settings); err != nil {
		return nil, err
	}
	evals := Evals{Name: set.Name, Dir: set.Dir, RejectedEdits: []evalset.RejectedEdit{{RejectedEdit: edit}}}
	checked, err := set.Check(ctx, Scope, Facts{set.Skill, evals})
	if err != nil {
		return nil, err
	}
	var refusals []error
	for _, f := range checked.Findings {
		if slices.Contains(settings.Refusals, f.Rule) {
			refusals = append(refusals, fmt.Errorf("%s; nothing was written", f.Message))
		}
	}
	if len(refusals) > 0 {
		return nil, errors.Join(refusals...)
	}
	count, err := set.Reject(ctx, edit)
	return &result.Written{
		Version: result.Version, Files: []string{set.File(evalset.RejectedFile)},
		Next: fmt.Sprintf("That is rejected edit %d. Undo it in the skill; analyze will list it as already tried.", count),
	}, err
}
