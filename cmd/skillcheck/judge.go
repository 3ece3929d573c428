package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/evalset"
	"github.com/skillcheck/skillcheck/internal/judge"
	"github.com/skillcheck/skillcheck/internal/result"
)

func (a *app) judgePrepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "judge-prep SKILL",
		Short:   "Write the rubric to judge-config.json",
		Example: "  skillcheck judge-prep csv-report",
	}
	force := cmd.Flags().Bool("force", false, "overwrite the file")
	return a.onSet(cmd, setCommand{work: func(_ context.Context, set *evalset.Set) (result.Document, error) {
		return judge.Prepare(set, *force)
	}})
}

func (a *app) judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge SKILL",
		Short: "Print the briefing for an independent judge",
		Long: `Print the rubric, the test prompts, the method and the report's schema.
Give it to an agent that had no part in writing the skill.`,
		Example: "  skillcheck judge csv-report > briefing.md",
	}
	return a.onSet(cmd, setCommand{work: func(_ context.Context, set *evalset.Set) (result.Document, error) {
		return judge.Brief(set)
	}})
}

func (a *app) judgeRecordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "judge-record SKILL --report FILE",
		Short:   "Check a judge's report and add it to the history",
		Example: "  skillcheck judge-record csv-report --report judge-report.json",
	}
	report := cmd.Flags().String("report", "", "the judge's report, a JSON `FILE`")
	return a.onSet(cmd, setCommand{file: report, work: func(ctx context.Context, set *evalset.Set) (result.Document, error) {
		if *report == "" {
			return nil, fmt.Errorf("name the judge's report with --report FILE; its schema is in: %s", set.Command("judge"))
		}
		file, err := set.Project.ReadFile(*report)
		if err != nil {
			return nil, err
		}
		return judge.Record(ctx, set, file)
	}})
}
