package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/packs/plugin"
	"github.com/skillcheck/skillcheck/internal/rules/provider"
)

func (a *app) pluginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "plugin",
		Short:   "Write, list and verify providers",
		Example: "  skillcheck plugin new acme --lang go\n  skillcheck plugin list",
		Long:    "A provider is a program, in Go or Python, whose functions a pack's expressions can call.",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.pluginNewCommand(), a.pluginListCommand(), a.pluginVerifyCommand())
	return cmd
}

func (a *app) pluginNewCommand() *cobra.Command {
	var language, checkout string
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a provider, its pack and its test into the folder NAME",
		Example: "  skillcheck plugin new acme --lang python --sdk ~/src/skillcheck",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			policy, err := a.policyHere()
			if err == nil {
				err = policy.CheckProviderName(args[0])
			}
			if err != nil {
				return err
			}
			return a.print(plugin.New(cmd.Context(), a.config.Project, args[0], language, checkout))
		},
	}
	a.declare(cmd, traits{inspects: true, unused: []string{"pack", "plugin", "allow-env", "trust", "strict"}})
	cmd.Flags().StringVar(&language, "lang", "go", "write it in this `LANGUAGE`: go or python")
	cmd.Flags().StringVar(&checkout, "sdk", "",
		"take the SDK from the checkout of skillcheck at `PATH` (default: the one this binary was built from)")
	_ = cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(plugin.Languages, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) pluginListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [NAME...]",
		Short:   "Show providers and their functions",
		Example: "  skillcheck plugin list\n  skillcheck plugin list askuser",
		Long: `Show the named providers and their functions. With no name, show those that are
built in, on PATH, given by --plugin or required by a pack. Each is started to ask it.`,
		RunE: func(cmd *cobra.Command, names []string) error {
			policy, err := a.policyHere()
			if err != nil {
				return err
			}
			if len(names) == 0 {
				names = append(policy.ProviderNames(), plugin.OnPath()...)
			}
			return a.print(plugin.List(cmd.Context(), policy, names))
		},
	}
	a.declare(cmd, traits{inspects: true, takesAnyProvider: true, unused: []string{"allow-env", "strict"}})
	return cmd
}

func (a *app) pluginVerifyCommand() *cobra.Command {
	var settings string
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "verify PATH [ARG...]",
		Short: "Check a program against the provider protocol",
		Long: `Start a program as a provider and check it against the protocol.
Each of its functions is called once, with sample arguments.`,
		Example: "  skillcheck plugin verify ./skillcheck-provider-acme",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, command []string) error {
			spec := provider.Spec{Command: command, Dir: a.cwd, AllowEnv: a.allowEnv, Timeout: timeout}
			a.gate.Notice(settings)
			if err := json.Unmarshal([]byte(settings), &spec.Settings); err != nil {
				return fmt.Errorf(`--settings: want a JSON object, such as {"limit": 3}: %w`, err)
			}
			return a.print(plugin.Verify(cmd.Context(), spec))
		},
	}
	a.declare(cmd, traits{unused: []string{"pack", "plugin", "trust", "strict"}})
	cmd.Flags().StringVar(&settings, "settings", "{}", "pass it these settings, a `JSON` object")
	cmd.Flags().DurationVar(&timeout, "timeout", provider.DefaultTimeout, "wait this long for the start and for each answer")
	return cmd
}
