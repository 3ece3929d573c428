package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/trigger"
)

func (a *app) triggerCommand() *cobra.Command {
	var options trigger.Options
	cmd := &cobra.Command{
		Use:   "trigger SKILL",
		Short: "Estimate or measure which prompts would load a skill",
		Long: `Estimate, from a skill's name and description, which prompts would load it.
It scores your labelled prompts, and as a self-check 20 that it makes from the
description. It needs no model.
With --agent or --judge-model it measures the labelled prompts instead.`,
		Example: `  skillcheck trigger csv-report
  skillcheck trigger skills/csv-report --cases prompts.csv
  skillcheck trigger csv-report --agent claude`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Skill, options.Progress = args[0], cmd.ErrOrStderr()
			if err := checkTriggerFlags(cmd, options, a.judgeModel); err != nil {
				return err
			}
			named := []string{options.Skill, options.Cases, options.EvalDir}
			cfg, err := a.open(named...)
			if err != nil {
				return err
			}
			return a.print(trigger.Run(cmd.Context(), cfg, options))
		},
	}
	a.declare(cmd, traits{namesConfigs: true})
	flags := cmd.Flags()
	flags.StringVar(&options.Cases, "cases", "", "take the labelled prompts from `FILE` (JSON, JSON Lines, YAML or CSV)")
	flags.StringVar(&options.EvalDir, "eval-dir", "", "look for labelled prompts in `DIR` (default .forge/skills/NAME/eval)")
	flags.StringVar(&options.Job.Agent, "agent", "", "run each labelled prompt in the CLI of `HOST`")
	flags.StringVar(&options.Job.Command, "agent-command", "",
		"run each labelled prompt through a shell `COMMAND` that prints a transcript")
	flags.StringVar(&options.Job.Model, "model", "", "have the agent use `MODEL`")
	flags.DurationVar(&options.Job.Timeout, "timeout", launch.DefaultTimeout,
		"end a run of the agent, or the wait for the model, after this `TIME`")
	flags.IntVar(&options.Repeat, "repeat", 0, "run each prompt `N` times in the agent (default 3)")
	flags.IntVar(&options.Jobs, "jobs", 4, "try `N` prompts at once")
	a.judgeModelFlag(cmd, "choose a skill for each labelled prompt")
	flags.StringVar(&options.Host, "host", "",
		"show that model the skills as `HOST` lists them (default: by the skill's place, else claude)")
	exclusive(cmd, "agent", "agent-command", "judge-model")
	exclusive(cmd, "cases", "eval-dir")
	return cmd
}

// checkTriggerFlags refuses a flag that would have no effect. An empty one, as an unset
// variable leaves it, would quietly turn a measurement into an estimate.
func checkTriggerFlags(cmd *cobra.Command, options trigger.Options, judgeModel string) error {
	given := cmd.Flags().Changed
	if err := refuseEmpty(cmd, "cases", "eval-dir", "agent", "agent-command", "judge-model", "host"); err != nil {
		return err
	}
	runsAgent := given("agent") || given("agent-command")
	switch {
	case !runsAgent && (given("model") || given("repeat")):
		return errors.New("--model and --repeat go with --agent or --agent-command")
	case judgeModel == "" && given("host"):
		return errors.New("--host goes with --judge-model; to run that host, use --agent")
	case !runsAgent && judgeModel == "" && given("timeout"):
		return errors.New("--timeout goes with --agent, --agent-command or --judge-model")
	case !runsAgent && judgeModel == "" && given("jobs"):
		return errors.New("--jobs goes with --agent, --agent-command or --judge-model")
	case given("repeat") && options.Repeat < 1, options.Jobs < 1, options.Job.Timeout <= 0:
		return errors.New("--repeat, --jobs and --timeout must be positive")
	}
	return nil
}
