package runner

import (
	"cmp"
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// remember adds to each suite's history a snapshot for each agent and model. A
// history that cannot be written is a warning, since the verdicts stand.
func (s *session) remember(ctx context.Context, suites []*suite, trials []*trial, doc *result.Test) {
	tested := testedOf(trials, doc)
	for _, st := range suites {
		var snapshots []*history.Draft
		for _, group := range groupsOf(st, tested) {
			snapshots = append(snapshots, s.snapshot(st, group))
		}
		if len(snapshots) == 0 {
			continue
		}
		if err := st.set.Remember(ctx, snapshots...); err != nil {
			doc.Warnings = append(doc.Warnings, "the results were not added to the history: "+err.Error())
		}
	}
}

// groupsOf sorts a suite's tests by agent and by the model that was asked for. Those on artifacts have neither.
func groupsOf(st *suite, all []Tested) (groups [][]Tested) {
	for _, tested := range all {
		t := tested.trial
		if t.suite != st || t.agent == "" && !t.onArtifacts {
			continue
		}
		i := slices.IndexFunc(groups, func(group []Tested) bool {
			return group[0].trial.agent == t.agent && group[0].trial.model == t.model
		})
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], tested)
	}
	return groups
}

func (s *session) snapshot(st *suite, group []Tested) *history.Draft {
	snapshot := st.set.NewSnapshot(history.Test, st.all)
	snapshot.Agent, snapshot.Mode = group[0].trial.agent, s.Mode
	verdicts := &result.Test{AllowStale: s.AllowStale}
	for _, t := range group {
		verdicts.Tests = append(verdicts.Tests, t.Outcome)
		snapshot.Model = cmp.Or(snapshot.Model, t.Outcome.Model)
		t.AddTo(snapshot, t.Case.Name)
		if t.Outcome.Status == result.StatusStale {
			snapshot.AddCaseFinding(t.unchecked(t.Case.Path, t.Case.Line, t.Outcome.Message), t.Case.Name, "")
		}
	}
	for _, c := range st.all {
		if snapshot.Case(c.Name) == nil {
			snapshot.Cases = append(snapshot.Cases, snapshot.Describe(c, history.Filtered))
		}
	}
	snapshot.Passed = verdicts.ExitCode(s.Strict) == result.ExitPassed
	return snapshot
}

// AddTo adds the case under a name to a snapshot, with its counts, its figures and all that it failed.
func (t Tested) AddTo(snapshot *history.Draft, name string) {
	outcome := t.Outcome
	described := snapshot.Describe(t.Case, outcome.Status)
	described.Name, described.OnFiles = name, t.trial.onArtifacts
	t.trial.addFingerprints(&described)
	if described.Ran() {
		t.addCounts(&described)
	}
	snapshot.Cases = append(snapshot.Cases, described)

	if outcome.Status == result.StatusStale {
		return
	}
	if outcome.Status == result.StatusErrored && outcome.Message != "" {
		snapshot.AddCaseFinding(t.unchecked(t.Case.Path, t.Case.Line, outcome.Message), name, "")
	}
	for i, a := range outcome.Assertions {
		id := t.Case.Assertions[i].ID
		if a.Status == result.StatusErrored {
			snapshot.AddCaseFinding(t.unchecked(cmp.Or(a.Path, t.Case.Path), a.Line, a.Message), name, id)
		}
		for _, finding := range a.Findings {
			snapshot.AddCaseFinding(finding, name, id)
		}
	}
	for _, finding := range outcome.Findings {
		snapshot.AddCaseFinding(finding, name, "")
	}
}

// unchecked returns what a history says of a case that errored or is stale.
func (t Tested) unchecked(path string, line int, why string) result.Finding {
	return result.Finding{Rule: packName + "/" + t.Outcome.Status, Severity: engine.Error, Path: path, Line: line, Message: why}
}

func (t Tested) addCounts(described *history.Case) {
	described.Tally = history.NewTally(t.Outcome.PassRate())
	for i, a := range t.Outcome.Assertions {
		described.Assertions[i].Tally = history.NewTally(a.Rate())
	}
	if !described.OnFiles {
		described.Metrics = t.Outcome.Metrics
	}
	for _, q := range t.Outcome.Questions {
		described.Questions = append(described.Questions, q.ID)
	}
}
