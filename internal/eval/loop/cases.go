package loop

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/result"
)

// checkCases checks each case on its recordings and artifacts, and notes in e those that could not be checked.
func (r *run) checkCases(ctx context.Context, cfg *config.Config, e *Evals) error {
	all, err := runner.Stored(ctx, cfg, r.set, e.Cases)
	if err != nil {
		return err
	}
	for i, t := range all {
		c, outcome := t.Case, t.Outcome
		if !slices.Contains(e.Cases, c) {
			e.Cases = append(e.Cases, c) // It is one of the plugin's.
		}
		name := c.Name
		if i > 0 && all[i-1].Case == c {
			name += " (" + outcome.Column() + ")"
		}
		name = r.freeName(name)
		t.AddTo(r.snapshot, name)

		unchecked := Unchecked{Span: c.Span, Name: name, Reason: outcome.Message, Remedy: outcome.Remedy}
		switch {
		case outcome.Status == result.StatusStale:
			e.Stale = append(e.Stale, unchecked)
		case outcome.Status != result.StatusSkipped:
			r.checks.Add(outcome.AllChecks(name))
		case c.Artifacts != "":
			e.WithoutArtifacts = append(e.WithoutArtifacts, c)
		default:
			e.Unrecorded = append(e.Unrecorded, unchecked)
		}
	}
	return nil
}

// freeName returns a name that the snapshot has for no case yet.
func (r *run) freeName(wanted string) string {
	name := wanted
	for n := 2; r.snapshot.Case(name) != nil; n++ {
		name = fmt.Sprintf("%s#%d", wanted, n)
	}
	return name
}
