package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/eval/analyze"
	"github.com/skillcheck/skillcheck/internal/eval/compare"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/judge"
	"github.com/skillcheck/skillcheck/internal/result"
)

func (a *app) analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze SKILL",
		Short: "Group the last run's failures, and say what to do next",
		Example: `  skillcheck analyze csv-report
  skillcheck analyze csv-report --judge
  skillcheck analyze csv-report --judge-model agent:claude`,
	}
	var selection compare.Selection
	reports := addHistoryFlags(cmd, &selection)
	a.judgeModelFlag(cmd, "add its opinion of the results")
	return a.onSet(cmd, setCommand{readsHistory: true, work: func(ctx context.Context, set *evalset.Set) (result.Document, error) {
		model, err := evalset.OpenJudge(a.config, set.SkillDir())
		if err != nil {
			return nil, err
		}
		if *reports {
			doc, err := judge.Analyze(ctx, set)
			if err == nil && model != nil {
				changes, _ := judge.Compare(ctx, set) // A first report has none.
				doc.Opinion = analyze.Of(ctx, model, set, doc, changes)
			}
			return doc, err
		}
		doc, err := compare.Analyze(ctx, set, selection)
		if err == nil && model != nil {
			changes, _ := compare.Compare(ctx, a.config, set, compare.Options{Selection: selection}) // A first run has none.
			doc.Opinion = analyze.Of(ctx, model, set, doc.Analyses, changes)
		}
		return doc, err
	}})
}
