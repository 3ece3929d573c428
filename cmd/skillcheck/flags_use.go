package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

var (
	// inspecting are the commands that show or try packs, and check no skill.
	inspecting = []string{"rules", "explain", "pack test", "plugin list", "plugin new"}
	// takeAnyProvider are those that have a use for a provider that no pack requires.
	takeAnyProvider = []string{"plugin list", "__complete"}
	// namingConfigs are those whose verdict rests on configurations that their results do not name.
	namingConfigs = []string{"hosts", "test", "trigger", "run", "report"}
)

// unusedFlags lists, by command, the global flags that could change nothing in it.
var unusedFlags = map[string][]string{
	"trace":         {"plugin", "allow-env", "trust"},
	"rules":         {"plugin", "allow-env", "trust", "strict"},
	"explain":       {"plugin", "allow-env", "trust", "strict"},
	"init":          {"strict"},
	"reject":        {"plugin", "allow-env", "strict"},
	"import":        {"strict"},
	"judge-prep":    {"plugin", "allow-env", "strict"},
	"pack init":     {"pack", "plugin", "allow-env", "trust", "strict"},
	"pack add":      {"pack", "plugin", "allow-env", "strict"},
	"pack update":   {"pack", "plugin", "allow-env", "strict"},
	"plugin new":    {"pack", "plugin", "allow-env", "trust", "strict"},
	"plugin list":   {"allow-env", "strict"},
	"plugin verify": {"pack", "plugin", "trust", "strict"},
}

// companions lists, by command, the flags that take effect only together with one of some others.
var companions = map[string]map[string][]string{
	"judge": {
		"strict": {"judge-model"}, "repeat": {"judge-model"}, "jobs": {"judge-model"},
		"model": {"agent", "agent-command"}, "timeout": {"agent", "agent-command"},
	},
}

// nameOf returns the words that call a command, such as "pack add". The program alone stands for run.
func nameOf(cmd *cobra.Command) string {
	_, name, _ := strings.Cut(cmd.CommandPath(), " ")
	return cmp.Or(name, "run")
}

// checkFlagsServe refuses a flag that the command would ignore.
func checkFlagsServe(cmd *cobra.Command, args []string) error {
	// A script may pass a flag that is empty or false.
	isGiven := func(name string) bool {
		flag := cmd.Flags().Lookup(name)
		return flag != nil && flag.Value.String() != flag.DefValue
	}
	name, unused := nameOf(cmd), unusedFlags[nameOf(cmd)]
	if name == "report" && len(args) > 0 {
		name, unused = "report with result files", []string{"pack", "plugin", "allow-env", "trust"}
	}
	for _, flag := range unused {
		if isGiven(flag) {
			return fmt.Errorf("%s has no use for --%s; leave it out", name, flag)
		}
	}
	for _, flag := range slices.Sorted(maps.Keys(companions[name])) {
		if others := companions[name][flag]; isGiven(flag) && !slices.ContainsFunc(others, isGiven) {
			return fmt.Errorf("--%s goes with --%s", flag, strings.Join(others, " or --"))
		}
	}
	return nil
}
