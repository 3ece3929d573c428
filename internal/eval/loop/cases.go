package loop

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/result"
)

// checkCases checks each case on its artifacts or else on its recordings, and notes the stale ones in e.
func (r *run) checkCases(ctx context.Context, cfg *config.Config, e *Evals) error {
	recorded := &result.Test{}
	if r.set.Skill != nil {
		var err error
		if recorded, err = runner.Recorded(ctx, cfg, r.set.Skill, e.Cases); err != nil {
			return err
		}
	}
	for _, original := range e.Cases {
		outcomes := slices.DeleteFunc(slices.Clone(recorded.Tests), func(t result.Case) bool { return t.Path != original.Path || t.Name != original.Name })
		missing := slices.Contains(e.WithoutArtifacts, original)
		if missing && len(outcomes) > 0 {
			e.WithoutArtifacts = slices.DeleteFunc(e.WithoutArtifacts, func(c *cases.Case) bool { return c == original })
		}
		if len(outcomes) > 0 && (original.Artifacts == "" || missing) {
			for i, outcome := range outcomes {
				c := r.named(original, outcome.Column(), i > 0)
				if runner.AddTo(&r.snapshot, c, outcome); outcome.Status == result.StatusStale {
					e.Stale = append(e.Stale, Stale{c.Span, c.Name, outcome.Message, outcome.Remedy})
				} else {
					r.keepOutcome(c, outcome)
				}
			}
			continue
		}
		c := r.named(original, "", false)
		described := history.NewCase(c, history.Skipped)
		if c.Artifacts != "" {
			if err := r.checkArtifacts(ctx, c, &described, missing); err != nil {
				return err
			}
		}
		r.snapshot.Cases = append(r.snapshot.Cases, described)
	}
	return nil
}

// named returns a case under a name that the snapshot does not have yet.
func (r *run) named(c *cases.Case, model string, withModel bool) *cases.Case {
	renamed := *c
	if withModel {
		renamed.Name += " (" + model + ")"
	}
	for n, name := 2, renamed.Name; r.snapshot.Case(renamed.Name) != nil; n++ {
		renamed.Name = fmt.Sprintf("%s#%d", name, n)
	}
	return &renamed
}

// keepOutcome adds what a recorded case failed to the result.
func (r *run) keepOutcome(c *cases.Case, outcome result.Case) {
	checks := result.Checks{Findings: slices.Clone(outcome.Findings), Faults: slices.Clone(outcome.Faults)}
	fault := func(what, message string) {
		if message != "" {
			checks.Faults = append(checks.Faults, result.Fault{Rule: what, Paths: []string{c.Path}, Message: message})
		}
	}
	for _, a := range outcome.Assertions {
		checks.Findings = append(checks.Findings, a.Findings...)
		fault(history.CheckID(c.Name, a.ID), a.Message)
	}
	if outcome.Status == result.StatusErrored {
		fault(c.Name, outcome.Message)
	}
	r.keepOf(c, checks)
}

// keepOf adds a case's checks to the result, with its name before each message.
func (r *run) keepOf(c *cases.Case, checks result.Checks) {
	for i := range checks.Findings {
		checks.Findings[i].Message = c.Name + ": " + checks.Findings[i].Message
	}
	r.keep(checks)
}

// checkArtifacts evaluates a case's assertions on its folder of output. If that is
// missing, as in skill-eval, only the files that must exist are asked for.
func (r *run) checkArtifacts(ctx context.Context, c *cases.Case, described *history.Case, missing bool) error {
	facts := cases.Facts{Case: c, Skill: r.set.Name, Folder: filepath.Dir(r.set.Project.Abs(c.Path))}
	files := r.set.Project.Tree(c.Artifacts)
	var all result.Checks
	for i, a := range c.Assertions {
		if described.Assertions[i].Skipped = true; a.Type == "judge" {
			continue // Prose is for a model to grade.
		}
		bound, err := a.Bind(ctx, r.set.Policy)
		if err != nil {
			return err
		}
		severity, _ := r.set.Policy.Severity(bound.Type, a.Path)
		if missing && a.Type != "file_exists" || severity == engine.Off {
			continue
		}
		checks := result.NewChecks(bound.Check(ctx, facts.Subject(a, files)))
		for _, f := range checks.Findings {
			r.snapshot.AddCaseFinding(f, *described, a.ID)
		}
		for _, fault := range checks.Faults {
			r.snapshot.AddCaseFinding(result.Finding{Rule: fault.Rule, Severity: engine.Error, Message: fault.Message, Path: a.Path, Line: a.Line}, *described, a.ID)
		}
		all.Add(checks)
		described.Assertions[i].Skipped, described.Status = false, history.Passed
	}
	r.keepOf(c, all)
	if len(all.Faults) > 0 {
		described.Status = history.Errored
	} else if all.Count(engine.Error) > 0 {
		described.Status = history.Failed
	}
	return nil
}
