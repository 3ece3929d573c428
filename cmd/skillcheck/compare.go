package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/eval/compare"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/judge"
	"github.com/skillcheck/skillcheck/internal/result"
)

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare SKILL [EARLIER LATER]",
		Short: "Show what the last edit changed in the history",
		Long: `Set what the history knows of the present skill against the last different one.
Two snapshots can be named, each by its number or its time.
It fails on a regression, and on a failure that went away because its check was changed.`,
		Example: `  skillcheck compare csv-report
  skillcheck compare csv-report --gate
  skillcheck compare csv-report 3 7
  skillcheck compare csv-report --judge`,
	}
	var options compare.Options
	reports := addHistoryFlags(cmd, &options.Selection)
	cmd.Flags().BoolVar(&options.Gate, "gate", false,
		"pass only if the held-out cases ran on the present skill, none regressed, and they improved or all pass")
	exclusive(cmd, "judge", "gate")
	a.onSet(cmd, setCommand{readsHistory: true, work: func(ctx context.Context, set *evalset.Set) (result.Document, error) {
		if *reports {
			return judge.Compare(ctx, set)
		}
		return compare.Compare(ctx, a.config, set, options)
	}})
	cmd.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 1:
			return nil
		case len(args) != 3:
			return fmt.Errorf("skillcheck compare takes one skill, or one skill and two snapshots, and got %d", len(args))
		case *reports || options.Selection != compare.Selection{}:
			return errors.New("two snapshots are named, so leave out --judge, --command, --agent and --model")
		}
		options.Snapshots = args[1:]
		return nil
	}
	return cmd
}

// addHistoryFlags adds the flags that choose what is read from the histories.
func addHistoryFlags(cmd *cobra.Command, selection *compare.Selection) (reports *bool) {
	flags := cmd.Flags()
	reports = flags.Bool("judge", false, "read the judge's reports in place of the runs")
	flags.StringVar(&selection.Command, "command", "", "read only the snapshots of `COMMAND`: run, test or trigger")
	flags.StringVar(&selection.Agent, "agent", "", "read only the snapshots of `AGENT`")
	flags.StringVar(&selection.Model, "model", "", "read only the snapshots of `MODEL`")
	for _, flag := range []string{"command", "agent", "model"} {
		exclusive(cmd, "judge", flag)
	}
	return reports
}
