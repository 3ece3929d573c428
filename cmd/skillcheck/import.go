package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func (a *app) importCommand() *cobra.Command {
	options := runner.Options{Progress: a.stderr}
	var last bool
	cmd := &cobra.Command{
		Use:   "import SKILL [FILE]",
		Short: "Make a case from a real conversation",
		Long: `Make a case from a saved session: its prompts, a redacted recording and a baseline.
Read what is written before you commit it.`,
		Example: `  skillcheck import csv-report session.jsonl --generate-assertions
  skillcheck import csv-report --last`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if last == (len(args) == 2) {
				return errors.New("name either a transcript's file or --last")
			}
			if cmd.Flags().Changed("judge-model") && !options.GenerateAssertions {
				return errors.New("--judge-model only proposes assertions here; add --generate-assertions, or leave it out")
			}
			options.Targets = args[:1]
			cfg, err := a.open(args[0])
			if err != nil {
				return err
			}
			transcript := args[len(args)-1]
			if last {
				// A host files a session under the folder that it was started in.
				transcript, err = agent.LastSession(cfg.Project.Dir)
				if err != nil {
					transcript, err = agent.LastSession(cfg.Project.Root)
				}
				if err != nil {
					return err
				}
				fmt.Fprintln(a.stderr, "importing", source.Printable(transcript))
			}
			return a.print(runner.Import(cmd.Context(), cfg, transcript, options))
		},
	}
	a.declare(cmd, traits{unused: []string{"strict"}})
	cmd.Flags().BoolVar(&last, "last", false, "take the newest session that any host has saved in this project")
	cmd.Flags().StringArrayVar(&options.Draft.Prompts, "prompt", nil,
		"take this `TEXT` as the prompt, for a stream that holds none (repeat it for follow-ups)")
	draftFlags(cmd, &options)
	a.judgeModelFlag(cmd, "propose assertions about meaning under --generate-assertions")
	return cmd
}
