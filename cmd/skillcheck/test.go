package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
)

func (a *app) testCommand() *cobra.Command {
	options := runner.Options{Progress: a.stderr}
	var replay, offline bool
	cmd := &cobra.Command{
		Use:   "test [SKILL|PATH...]",
		Short: "Run cases with an agent, in replay, or offline on their recordings",
		Long: `Run the cases of a skill, or all those under a path, and check their assertions.
With no agent named, the stored recordings are checked and no agent runs.
A live or replayed run executes commands with your rights.`,
		Example: `  skillcheck test csv-report
  skillcheck test csv-report --agent claude --record
  skillcheck test csv-report --agent codex --record --prompt "Sum sales.csv" --file sales.csv --generate-assertions
  skillcheck test csv-report --agent claude --against HEAD
  skillcheck test skills --replay --trust
  skillcheck test csv-report --agent qwen --models qwen3-coder-plus,qwen3-max --repeat 5`,
		RunE: func(cmd *cobra.Command, targets []string) error {
			if err := refuseZero(cmd, "repeat", "token-budget"); err != nil {
				return err
			}
			options.Targets, options.Strict, options.Mode = targets, a.strict, runner.Offline
			if replay {
				options.Mode = runner.Replay
			} else if !offline && options.Agent+options.AgentCommand != "" {
				options.Mode = runner.Live
			}
			needed := []string{"against", "eval-dir"}
			if options.Mode == runner.Offline && !offline { // Without them, recordings would pass for a live run.
				needed = append(needed, "agent", "agent-command")
			}
			if err := refuseEmpty(cmd, needed...); err != nil {
				return err
			}
			if err := checkTestOptions(options, replay && offline, a.judgeModel != ""); err != nil {
				return err
			}
			named := append([]string{options.EvalDir}, targets...)
			cfg, err := a.open(named...)
			if err != nil {
				return err
			}
			return a.print(runner.Run(cmd.Context(), cfg, options))
		},
	}
	a.declare(cmd, traits{namesConfigs: true})
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&options.Agent, "agent", "", "run live with this `AGENT`: "+strings.Join(agent.Names(), ", "))
	flags.StringVar(&options.AgentCommand, "agent-command", "",
		"run live with a shell `COMMAND` that reads the prompt and prints a transcript or an answer")
	flags.BoolVar(&replay, "replay", false, "run the real CLI on the recorded model responses (needs --trust)")
	flags.BoolVar(&offline, "offline", false, "check the recorded traces and files (the default with no agent)")
	flags.StringSliceVar(&options.Models, "models", nil, "use these `MODELS`, separated by commas, and set them side by side")
	flags.StringArrayVar(&options.Cases, "case", nil, "run only the cases with this `NAME` or glob (repeatable)")
	flags.StringVar(&options.Split, "split", "", "run only the cases of this `SPLIT`: train or held-out")
	flags.StringVar(&options.EvalDir, "eval-dir", "", "look for cases.json in `DIR` (default .forge/skills/NAME/eval)")
	flags.IntVar(&options.Repeat, "repeat", 0, "run each case `N` times (default: once, or under --against until it can tell)")
	flags.IntVar(&options.Jobs, "jobs", 0, "do at most `N` runs at once (default: 1 live, else one per processor)")
	flags.DurationVar(&options.Timeout, "timeout", 0,
		"end a run, or the wait for the judge, after this `TIME` (default: the case's own, else 10m)")
	flags.IntVar(&options.TokenBudget, "token-budget", 0, "start no further run once `N` tokens are spent")
	a.judgeModelFlag(cmd, "grade judge assertions, and to propose some under --generate-assertions")
	flags.StringVar(&options.Against, "against", "",
		"run each case with the skill as it is in the git `REF` too, and say whether the edit helped")
	flags.BoolVar(&options.Ablate, "ablate", false, "run each case without the skill too, and report what the skill changes")
	flags.BoolVar(&options.Record, "record", false, "save each run, and a first baseline, in __tests__")
	flags.BoolVar(&options.OnlyStale, "stale", false, "with --record, run only the cases whose recording is stale or missing")
	flags.StringArrayVar(&options.Draft.Prompts, "prompt", nil,
		"with --record, make a new case of this `TEXT` (repeat it for follow-ups)")
	draftFlags(cmd, &options)
	flags.BoolVar(&options.UpdateBaseline, "update-baseline", false, "make these runs the baselines")
	flags.BoolVar(&options.AllowStale, "allow-stale", false, "only warn of a stale recording")
	addSubsetFlags(cmd, &options.Subset)
	a.addWatchFlag(cmd)
	// Completion can only fail to register for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(agent.Names(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// draftFlags adds the flags that describe a new case.
func draftFlags(cmd *cobra.Command, options *runner.Options) {
	cmd.Flags().StringVar(&options.Draft.Name, "name", "", "give the new case this `NAME` (default: the prompt's first words)")
	cmd.Flags().StringArrayVar(&options.Draft.Files, "file", nil, "give the new case this `FILE` as a fixture (repeatable)")
	cmd.Flags().BoolVar(&options.GenerateAssertions, "generate-assertions", false, "add assertions that the run passes to the case")
}
