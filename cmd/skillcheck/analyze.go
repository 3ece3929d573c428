package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/evalset"
	"github.com/skillcheck/skillcheck/internal/judge"
	"github.com/skillcheck/skillcheck/internal/progress"
	"github.com/skillcheck/skillcheck/internal/result"
)

func (a *app) analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze SKILL",
		Short: "Group the last run's failures, and say what to do next",
		Example: `  skillcheck analyze csv-report
  skillcheck analyze csv-report --judge`,
	}
	selection, reports := addHistoryFlags(cmd)
	return a.onSet(cmd, setCommand{work: func(ctx context.Context, set *evalset.Set) (result.Document, error) {
		if *reports {
			return judge.Analyze(ctx, set)
		}
		return progress.Analyze(ctx, set, *selection)
	}})
}
