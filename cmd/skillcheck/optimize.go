package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/eval/optimize"
)

func (a *app) optimizeCommand() *cobra.Command {
	options := optimize.Options{Progress: a.stderr}
	cmd := &cobra.Command{
		Use:   "optimize SKILL",
		Short: "Improve a description or a body by measurement",
		Long: `Ask a proposer for small edits, choose one on the train prompts or cases, and set it
against the original on those that are held out. The skill changes only with --write,
and only if the verdict is improved. After Ctrl-C, the same command resumes.
An agent executes commands with your rights.`,
		Example: `  skillcheck optimize csv-report --judge-model openai:qwen3
  skillcheck optimize csv-report --agent claude --proposer-model agent:claude --write
  skillcheck optimize csv-report --part body --agent codex --proposer-command "python3 $PWD/propose.py"`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Skill = args[0]
			if options.ProposerCommand == "" {
				options.ProposerModel = cmp.Or(options.ProposerModel, a.judgeModel)
			}
			if err := cmp.Or(refuseZero(cmd, "rounds", "token-budget"), checkOptimizeOptions(options, a.judgeModel != "")); err != nil {
				return err
			}
			cfg, err := a.open(options.Skill, options.Cases, options.EvalDir)
			if err != nil {
				return err
			}
			return a.print(optimize.Run(cmd.Context(), cfg, options))
		},
	}
	a.declare(cmd, traits{
		namesConfigs: true, unused: []string{"strict"}, goesWith: map[string][]string{"model": {"agent", "agent-command"}},
	})
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&options.Part, "part", optimize.Description,
		"edit this `PART`: description, on labelled prompts, or body, on cases")
	flags.IntVar(&options.Rounds, "rounds", 0, "ask for at most `N` proposals (default 3)")
	flags.BoolVar(&options.Write, "write", false, "save the edit if the verdict is improved")
	flags.StringVar(&options.Job.Agent, "agent", "", "measure with this `AGENT`: "+strings.Join(agent.Names(), ", "))
	flags.StringVar(&options.Job.Command, "agent-command", "",
		"measure with a shell `COMMAND` that reads the prompt and prints a transcript or an answer")
	flags.StringVar(&options.Job.Model, "model", "", "have the agent use `MODEL`")
	a.judgeModelFlag(cmd, "choose a skill for each prompt if no agent is named, and to grade judge assertions")
	flags.StringVar(&options.Host, "host", "",
		"show that model the skills as `HOST` lists them (default: by the skill's place, else claude)")
	flags.StringVar(&options.ProposerModel, "proposer-model", "", "take proposals from this `MODEL` (default: the judge model)")
	flags.StringVar(&options.ProposerCommand, "proposer-command", "",
		"take proposals from a shell `COMMAND` that reads JSON and prints a whole SKILL.md")
	flags.StringVar(&options.Cases, "cases", "", "take the labelled prompts from `FILE` (JSON, JSON Lines, YAML or CSV)")
	flags.StringVar(&options.EvalDir, "eval-dir", "", "look for the eval files in `DIR` (default .forge/skills/NAME/eval)")
	flags.IntVar(&options.Jobs, "jobs", 1, "do at most `N` runs at once")
	flags.DurationVar(&options.Job.Timeout, "timeout", 0,
		"end a run, or the wait for a proposal, after this `TIME` (default: the case's own, else 10m)")
	flags.IntVar(&options.TokenBudget, "token-budget", 0, "start no further run or proposal once `N` tokens are spent")
	exclusive(cmd, "agent", "agent-command")
	exclusive(cmd, "proposer-model", "proposer-command")
	return cmd
}

func checkOptimizeOptions(o optimize.Options, hasJudge bool) error {
	if _, err := agent.Named(o.Job.Agent); o.Job.Agent != "" && err != nil {
		return err
	}
	hasAgent := o.Job.Agent+o.Job.Command != ""
	switch {
	case o.Part != optimize.Description && o.Part != optimize.Body:
		return errors.New("--part is description or body")
	case o.Jobs < 1, o.Job.Timeout < 0:
		return errors.New("--jobs and --timeout must be positive")
	case o.Part == optimize.Body && !hasAgent:
		return errors.New("--part body runs cases; name an agent with --agent or --agent-command")
	case o.Part == optimize.Body && o.Cases != "":
		return errors.New("--cases names labelled prompts, and so goes with --part description")
	case !hasAgent && !hasJudge:
		return errors.New("optimize has to measure; name --agent, --agent-command or --judge-model")
	case o.ProposerCommand+o.ProposerModel == "":
		return errors.New("optimize needs proposals; name --proposer-model or --proposer-command")
	case hasAgent && o.Host != "":
		return errors.New("--host goes with a judge model that measures, and not with an agent")
	}
	return nil
}
