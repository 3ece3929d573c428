package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/trigger"
)

func (a *app) triggerCommand() *cobra.Command {
	var options trigger.Options
	cmd := &cobra.Command{
		Use:   "trigger SKILL",
		Short: "Estimate which prompts would load a skill",
		Long: `Estimate, from a skill's name and description, which prompts would load it.
It scores 20 generated prompts and your own labelled ones, and needs no model.`,
		Example: `  skillcheck trigger csv-report
  skillcheck trigger skills/csv-report --cases prompts.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Skill = args[0]
			named := []string{options.Skill, options.Cases, options.EvalDir}
			cfg, err := a.open(slices.DeleteFunc(named, func(path string) bool { return path == "" })...)
			if err != nil {
				return err
			}
			return a.print(trigger.Run(cmd.Context(), cfg, options))
		},
	}
	cmd.Flags().StringVar(&options.Cases, "cases", "", "take the labelled prompts from `FILE` (JSON, JSON Lines, YAML or CSV)")
	cmd.Flags().StringVar(&options.EvalDir, "eval-dir", "", "look for labelled prompts in `DIR` (default .forge/skills/NAME/eval)")
	return cmd
}
