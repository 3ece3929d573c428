package loop

import (
	"context"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A run collects each outcome twice: for the result and for the history.
type run struct {
	set      *evalset.Set
	checks   result.Checks
	snapshot history.Snapshot
	// incomplete is whether a rule could not be evaluated. A snapshot would then show its findings as fixed.
	incomplete bool
}

// Run lints the skill, checks its eval files and its cases' output, and adds a
// snapshot to the history. If only that last step fails, the result has a fault for it.
func Run(ctx context.Context, cfg *config.Config, set *evalset.Set, strict bool) (*result.Run, error) {
	facts, err := gather(set)
	if err != nil {
		return nil, err
	}
	r := &run{
		set: set, checks: result.Checks{Findings: []result.Finding{}},
		snapshot: history.Snapshot{Skill: set.Name, Command: "run", SkillFingerprint: set.Fingerprint(facts.Evals.Cases)},
	}
	linted, err := r.lint(ctx, cfg)
	if err != nil {
		return nil, err
	}
	if err := r.checkCases(ctx, cfg, &facts.Evals); err != nil {
		return nil, err
	}
	if err := r.checkFiles(ctx, facts); err != nil {
		return nil, err
	}

	doc := &result.Run{Lint: *result.NewLint(), Skill: set.Name, Cases: []result.RunCase{}, Prompts: len(facts.Evals.Prompts)}
	doc.Command, doc.Checks, doc.Checked, doc.Baseline = "run", r.checks, linted.Checked, linted.Baseline
	doc.Skipped = facts.Evals.unread()
	doc.Summarize()
	for _, c := range r.snapshot.Cases {
		doc.Cases = append(doc.Cases, result.RunCase{Name: c.Name, Split: c.Split, Status: c.Status})
	}
	if r.incomplete {
		return doc, nil
	}
	r.snapshot.Passed = doc.ExitCode(strict) == result.ExitPassed
	if err := history.AppendRuns(ctx, set.Project, set.Gate, set.Dir, &r.snapshot); err != nil {
		cause := "this run was not recorded: " + source.Describe(err, set.Gate)
		doc.Faults = append(doc.Faults, result.Fault{Rule: "history", Paths: []string{set.File(history.RunsFile)}, Message: cause})
		return doc, nil
	}
	doc.History = set.File(history.RunsFile)
	return doc, nil
}

func (r *run) lint(ctx context.Context, cfg *config.Config) (*result.Lint, error) {
	if r.set.Skill == nil {
		return result.NewLint(), nil
	}
	linted, err := lint.Run(ctx, cfg, lint.Options{Paths: []string{r.set.Skill.Path}})
	if err != nil {
		return nil, err
	}
	r.incomplete, r.snapshot.Silenced = len(linted.Faults) > 0, linted.Silenced
	for _, f := range r.keep(linted.Checks) {
		r.snapshot.AddFinding(f, "")
	}
	return linted, nil
}

func (r *run) checkFiles(ctx context.Context, facts Facts) error {
	checked, err := r.set.Check(ctx, Scope, facts)
	if err != nil {
		return err
	}
	r.incomplete = r.incomplete || len(checked.Faults) > 0
	r.keep(result.NewChecks(engine.Result{Faults: checked.Faults}))
	for _, f := range checked.Findings {
		converted := r.keep(result.NewChecks(engine.Result{Findings: []engine.Finding{f}}))
		r.snapshot.AddFinding(converted[0], f.Key)
	}
	return nil
}

// keep adds checks to the result, and returns their findings.
func (r *run) keep(checks result.Checks) []result.Finding {
	r.checks.Add(checks)
	return checks.Findings
}
