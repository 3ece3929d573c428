package compare

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
)

// A kind is a group of failures, as the pack declares it.
type kind struct {
	Name   string   `json:"name"`
	Rules  []string `json:"rules"`
	Advice string   `json:"advice"`
}

// kindOf returns the first kind with a prefix of the failure's rule. An assertion
// goes by "assertion", and a failure of skill-eval by its id.
func kindOf(f history.Failure, kinds []kind) kind {
	name := cmp.Or(f.Rule, f.ID)
	if f.Assertion != "" || f.Rule == "" && !history.IsStaticLegacyID(f.ID) {
		name = "assertion"
	}
	for _, k := range kinds {
		if slices.ContainsFunc(k.Rules, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return k
		}
	}
	return kind{Name: "other"}
}

// Analyze groups the failures of the last run, and counts how often each has failed.
func Analyze(ctx context.Context, set *evalset.Set, selection Selection) (*result.Analyze, error) {
	all, settings, err := recent(set, selection)
	if err != nil {
		return nil, err
	}
	if err := set.Policy.Prepare(ctx, FailureScope.Name, set.At().Path); err != nil {
		return nil, err
	}
	rejected, err := set.RejectedEdits()
	if err != nil {
		return nil, err
	}
	doc := &result.Analyze{Version: result.Version, Command: "analyze", Skill: set.Name}
	doc.Next = strings.NewReplacer("{run}", set.Command(all[0][0].Command), "{compare}", set.Command("compare")).Replace(settings.Next)
	for _, edit := range rejected {
		doc.Rejected = append(doc.Rejected, edit.RejectedEdit)
	}
	for _, runs := range all {
		doc.Analyses = append(doc.Analyses, analyze(ctx, set, runs, settings.Kinds))
	}
	return doc, nil
}

func analyze(ctx context.Context, set *evalset.Set, runs series, kinds []kind) result.Analysis {
	groups := []result.FailureGroup{}
	var all engine.Result
	for _, f := range runs[0].Failed {
		k, failure := kindOf(f, kinds), result.CountedFailure{Check: checkOf(runs[0], f)}
		for _, s := range runs {
			if slices.ContainsFunc(s.Failed, func(other history.Failure) bool { return isSameCheck(f, other) }) {
				failure.Times++
			}
		}
		checked := set.Policy.Check(ctx, set.Subject(FailureScope, FailureFacts{Failure{failure.Check, k.Name, failure.Times}}))
		for i, finding := range checked.Findings {
			checked.Findings[i].At, checked.Findings[i].Key = at(cmp.Or(f.Path, set.File(history.RunsFile)), f.Line), f.ID
			failure.Notes = append(failure.Notes, finding.Message)
		}
		all.Add(checked)

		i := slices.IndexFunc(groups, func(g result.FailureGroup) bool { return g.Kind == k.Name })
		if i < 0 {
			i, groups = len(groups), append(groups, result.FailureGroup{Kind: k.Name, Advice: k.Advice})
		}
		groups[i].Failures = append(groups[i].Failures, failure)
	}
	slices.SortStableFunc(groups, func(a, b result.FailureGroup) int { return len(b.Failures) - len(a.Failures) })
	return result.Analysis{Recorded: recorded(runs[0]), Groups: groups, Checks: result.NewChecks(all)}
}
