package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
)

// checkTestOptions goes by values, so that a script can pass a flag that is empty or false.
func checkTestOptions(o runner.Options, twoModes, hasJudge bool) error {
	if _, err := agent.Named(o.Agent); o.Agent != "" && err != nil {
		return err
	}
	if twoModes {
		return errors.New("choose one of --replay and --offline")
	}
	if mistake := cmp.Or(badValue(o), badForMode(o, hasJudge), badTogether(o)); mistake != "" {
		return errors.New(mistake)
	}
	return nil
}

func badValue(o runner.Options) string {
	distinctModels := slices.Compact(slices.Sorted(slices.Values(o.Models)))
	switch {
	case o.Jobs < 0 || o.Timeout < 0:
		return "--jobs and --timeout must be positive"
	case o.Split != "" && o.Split != cases.Train && o.Split != cases.HeldOut:
		return "--split is train or held-out"
	case slices.Contains(o.Models, "") || len(distinctModels) < len(o.Models):
		return "--models names each model once"
	}
	return ""
}

func badForMode(o runner.Options, hasJudge bool) string {
	const nameAnAgent = " needs a live run; name an agent with --agent or --agent-command"
	live, offline := o.Mode == runner.Live, o.Mode == runner.Offline
	switch {
	case o.AgentCommand != "" && offline:
		return "--offline runs no agent, so leave out --agent-command"
	case o.AgentCommand != "" && !live:
		return "--replay needs a host's own CLI, and cannot use --agent-command"
	case offline && (o.Timeout > 0 && !hasJudge || o.TokenBudget > 0):
		return "--timeout and --token-budget bound an agent, and none runs offline"
	case offline && o.Repeat > 1:
		return "--repeat needs an agent, since a recording is the same each time"
	case live && o.AllowStale:
		return "--allow-stale goes with recordings, and a live run reads none"
	case !live && o.Record:
		return "--record" + nameAnAgent + ", without --replay and --offline"
	case !live && o.Ablate:
		return "--ablate" + nameAnAgent
	case !live && o.Against != "":
		return "--against" + nameAnAgent
	}
	return ""
}

func badTogether(o runner.Options) string {
	drafted := len(o.Draft.Prompts) > 0
	switch {
	case o.Agent != "" && o.AgentCommand != "":
		return "choose one of --agent and --agent-command"
	case o.Against != "" && o.Ablate:
		return "choose one of --against and --ablate"
	case o.Against != "" && (o.Record || o.UpdateBaseline || o.GenerateAssertions):
		return "--against saves nothing, so leave out --record, --update-baseline and --generate-assertions"
	case o.Against != "" && o.Subset.Shard != "":
		return "--against gives one verdict on all cases, and so cannot be split with --shard"
	case o.OnlyStale && !o.Record:
		return "--stale goes with --record"
	case drafted && !o.Record:
		return "--prompt goes with --record"
	case !drafted && (o.Draft.Name != "" || len(o.Draft.Files) > 0):
		return "--name and --file go with --prompt; select a case with --case"
	}
	return ""
}
