package runner

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
)

// remember adds to each suite's history a snapshot for each agent and model. A
// history that cannot be written is a warning, since the verdicts stand.
func (s *session) remember(ctx context.Context, suites []*suite, trials []*trial, doc *result.Test) {
	for _, st := range suites {
		var snapshots []*history.Snapshot
		for _, group := range groupsOf(st, trials, doc.Tests) {
			snapshots = append(snapshots, s.snapshot(st, group))
		}
		if len(snapshots) == 0 {
			continue
		}
		if err := history.AppendRuns(ctx, s.cfg.Project, s.cfg.Gate, st.set.Dir, snapshots...); err != nil {
			doc.Warnings = append(doc.Warnings, "the results were not added to the history: "+err.Error())
		}
	}
}

// A tested case is a trial with its outcome.
type tested struct {
	*trial
	outcome result.Case
}

// groupsOf sorts a suite's tests by agent and by the model that was asked for.
func groupsOf(st *suite, trials []*trial, tests []result.Case) (groups [][]tested) {
	for i, t := range trials {
		if t.suite != st || t.agent == "" {
			continue
		}
		g := slices.IndexFunc(groups, func(group []tested) bool { return group[0].agent == t.agent && group[0].model == t.model })
		if g < 0 {
			g, groups = len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], tested{t, tests[i]})
	}
	return groups
}

func (s *session) snapshot(st *suite, group []tested) *history.Snapshot {
	snapshot := &history.Snapshot{
		Skill: st.name, Command: "test", Agent: group[0].agent, Mode: s.Mode, SkillFingerprint: st.set.Fingerprint(st.all),
	}
	var outcomes []result.Case
	ran := map[string]bool{}
	for _, t := range group {
		ran[t.Name], outcomes = true, append(outcomes, t.outcome)
		snapshot.Model = cmp.Or(snapshot.Model, t.outcome.Model)
		AddTo(snapshot, t.Case, t.outcome)
	}
	for _, c := range st.all {
		if !ran[c.Name] {
			snapshot.Cases = append(snapshot.Cases, history.NewCase(c, history.Filtered))
		}
	}
	snapshot.Passed = (&result.Test{Tests: outcomes, AllowStale: s.AllowStale}).ExitCode(s.Strict) == result.ExitPassed
	return snapshot
}

// AddTo adds a case, with its figures and all that it failed, to a snapshot.
func AddTo(snapshot *history.Snapshot, c *cases.Case, outcome result.Case) {
	described := history.NewCase(c, outcome.Status)
	described.Tokens, described.Rounds, described.AskUserCount = outcome.Metrics.Tokens, outcome.Metrics.Rounds, outcome.Metrics.AskUserCount
	for _, q := range outcome.Questions {
		described.Questions = append(described.Questions, q.ID)
	}
	errored := func(line int, message string) result.Finding {
		return result.Finding{Rule: packName + "/errored", Severity: engine.Error, Path: c.Path, Line: line, Message: message}
	}
	if outcome.Status == result.StatusErrored && outcome.Message != "" {
		snapshot.AddCaseFinding(errored(c.Line, outcome.Message), described, "")
	}
	if outcome.Status != result.StatusStale {
		for i, a := range outcome.Assertions {
			if a.Status == result.StatusErrored {
				snapshot.AddCaseFinding(errored(a.Line, a.Message), described, c.Assertions[i].ID)
			}
			for _, finding := range a.Findings {
				snapshot.AddCaseFinding(finding, described, c.Assertions[i].ID)
			}
		}
		for _, finding := range outcome.Findings {
			snapshot.AddCaseFinding(finding, described, "")
		}
	}
	snapshot.Cases = append(snapshot.Cases, described)
}
