package loop

import (
	"context"
	"errors"
	"fmt"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
)

// Reject adds an entry to rejected-edits.json, unless run would find fault with it.
func Reject(ctx context.Context, set *evalset.Set, edit result.RejectedEdit) (*result.Written, error) {
	facts := Facts{set.Skill, Evals{Name: set.Name, Dir: set.Dir, RejectedEdits: []evalset.RejectedEdit{{RejectedEdit: edit}}}}
	checked, err := set.Check(ctx, Scope, facts)
	errs := []error{err}
	for _, f := range checked.Findings {
		if f.Rule == "evals/rejected-edit" {
			errs = append(errs, fmt.Errorf("%s; nothing was written", f.Message))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	count, err := set.Reject(ctx, edit)
	return &result.Written{
		Version: result.Version, Files: []string{set.File(evalset.RejectedFile)},
		Next: fmt.Sprintf("That is rejected edit %d. Undo it in the skill; analyze will list it as already tried.", count),
	}, err
}
