package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/eval/compare"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/judge"
	"github.com/skillcheck/skillcheck/internal/result"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare SKILL",
		Short: "Show what changed between the last two runs",
		Long: `Set the last run against the one before it with the same command, agent and model.
It fails on a regression, and on a failure that went away because its check was changed.`,
		Example: `  skillcheck compare csv-report
  skillcheck compare csv-report --gate
  skillcheck compare csv-report --judge`,
	}
	selection, reports := addHistoryFlags(cmd)
	gate := cmd.Flags().Bool("gate", false, "pass only if the held-out cases ran on the present skill, none regressed, and they improved or all pass")
	exclusive(cmd, "judge", "gate")
	return a.onSet(cmd, setCommand{work: func(ctx context.Context, set *evalset.Set) (result.Document, error) {
		if *reports {
			return judge.Compare(ctx, set)
		}
		return compare.Compare(ctx, set, *selection, *gate)
	}})
}

// addHistoryFlags adds the flags that choose what is read from the histories.
func addHistoryFlags(cmd *cobra.Command) (selection *compare.Selection, reports *bool) {
	selection, flags := &compare.Selection{}, cmd.Flags()
	reports = flags.Bool("judge", false, "read the judge's reports in place of the runs")
	flags.StringVar(&selection.Command, "command", "", "read only the snapshots of `COMMAND`, such as run or test")
	flags.StringVar(&selection.Agent, "agent", "", "read only the snapshots of `AGENT`")
	flags.StringVar(&selection.Model, "model", "", "read only the snapshots of `MODEL`")
	for _, flag := range []string{"command", "agent", "model"} {
		exclusive(cmd, "judge", flag)
	}
	return selection, reports
}
