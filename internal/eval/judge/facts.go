package judge

import (
	"context"
	"reflect"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// Scope is that of the rules on a judge's report.
var Scope = engine.Scope{Name: "judge", Facts: reflect.TypeFor[Facts](), Packs: []string{"judge"}}

// Facts are the variables of a rule on a judge's report.
type Facts struct {
	// Judging is the report, and what it is checked against.
	Judging Judging `expr:"judging"`
}

// A Judging is a judge's report as a command sees it.
type Judging struct {
	// Command is "judge-record" for a new report, or "compare" or "analyze" for the last one recorded.
	Command string `expr:"command"`
	// Names are those that the skill goes by: its own, and its folder's.
	Names []string `expr:"names"`
	// Rubric is the dimensions to score.
	Rubric []result.Dimension `expr:"rubric"`
	// Report is the report, with its total worked out again.
	Report history.Report `expr:"report"`
	// StatedTotal is the total that the judge wrote, or nil.
	StatedTotal *float64 `expr:"statedTotal"`
	// Change is, for compare, how the report differs from the one before.
	Change Change `expr:"change"`
	// Outdated is whether the skill is known to have changed since the report.
	Outdated bool `expr:"outdated"`
}

// A Change is the difference between two reports, on the dimensions that both measured.
type Change struct {
	// Before is the earlier total.
	Before float64 `expr:"before"`
	// After is the later total.
	After float64 `expr:"after"`
	// Points is After less Before.
	Points float64 `expr:"points"`
	// Spread is the larger of the two reports' spreads.
	Spread float64 `expr:"spread"`
	// LeftOut holds the ids of the dimensions that only one of them measured.
	LeftOut []string `expr:"leftOut"`
}

// check evaluates the rules, and describes the report.
func check(ctx context.Context, set *evalset.Set, facts Judging) (*result.Judging, error) {
	facts.Names = []string{set.Name}
	if set.Skill != nil {
		facts.Names = append(facts.Names, set.Skill.Folder)
	}
	was, now := facts.Report.SkillFingerprint, fingerprintOf(set)
	facts.Outdated = was != "" && now != "" && was != now
	checked, err := set.Check(ctx, Scope, Facts{facts})
	if err != nil {
		return nil, err
	}
	report := facts.Report
	doc := &result.Judging{
		Version: result.Version, Command: facts.Command, Skill: set.Name, JudgedAt: report.JudgedAt, JudgeID: report.JudgeID,
		Summary: report.Summary, Total: report.Total, Spread: report.Spread,
		Checks: result.NewChecks(checked),
	}
	for _, s := range report.Scores {
		d, _ := Rubric(facts.Rubric).find(s.Dimension)
		doc.Scores = append(doc.Scores, result.JudgeScore{
			Dimension: d.ID, Name: d.Name, Weight: d.Weight,
			Score: markFor(&report, s.Dimension), Spread: s.Spread, Evidence: s.Evidence,
		})
	}
	return doc, nil
}

// markFor returns a report's score for a dimension, or nil if it has none.
func markFor(report *history.Report, dimension string) *float64 {
	for _, s := range report.Scores {
		if s.Dimension == dimension && !s.Unmeasured {
			return &s.Score
		}
	}
	return nil
}
