package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// traits say what a command is to the code that all commands share. The zero value is
// a command that may evaluate any scope, and has a use for every global flag.
type traits struct {
	// lintOnly is set if it evaluates only the scopes of lint.
	lintOnly bool
	// inspects is set if it shows or tries packs, and checks no skill.
	inspects bool
	// base names the built-in packs that it needs beside those of the scopes.
	base []string
	// takesAnyProvider is set if it has a use for a provider that no pack requires.
	takesAnyProvider bool

	// namesConfigs is set if its verdict rests on configurations that its result does not name.
	namesConfigs bool
	// printsNotices is set if its result holds the notices, so that as text it need not repeat them.
	printsNotices bool
	// showsStoredResults is set if its findings may be of rules that no pack here has.
	showsStoredResults bool

	// unused lists the global flags that could change nothing in it.
	unused []string
	// goesWith lists, by flag, the others of which one is needed for it to take effect.
	goesWith map[string][]string
}

// declare gives a command its traits.
func (a *app) declare(cmd *cobra.Command, t traits) { a.declared[cmd] = t }

// checkFlags refuses a flag that the command would ignore.
func (t traits) checkFlags(cmd *cobra.Command) error {
	if err := refuseFlags(cmd, nameOf(cmd), t.unused...); err != nil {
		return err
	}
	given := func(name string) bool { return isGiven(cmd, name) }
	for _, flag := range slices.Sorted(maps.Keys(t.goesWith)) {
		if others := t.goesWith[flag]; given(flag) && !slices.ContainsFunc(others, given) {
			return fmt.Errorf("--%s goes with --%s", flag, strings.Join(others, " or --"))
		}
	}
	return nil
}

// refuseFlags returns an error if any of the flags is given. The error calls the command by name.
func refuseFlags(cmd *cobra.Command, name string, flags ...string) error {
	for _, flag := range flags {
		if isGiven(cmd, flag) {
			return fmt.Errorf("%s has no use for --%s; leave it out", name, flag)
		}
	}
	return nil
}

// refuseEmpty returns an error if any of the flags is empty, as an unset variable leaves it.
func refuseEmpty(cmd *cobra.Command, flags ...string) error {
	for _, flag := range flags {
		if cmd.Flags().Changed(flag) && cmd.Flag(flag).Value.String() == "" {
			return fmt.Errorf("--%s is empty; give it a value or leave it out", flag)
		}
	}
	return nil
}

// refuseZero returns an error if any of some flags for a number is given and is not positive. Without the flag, zero means no limit.
func refuseZero(cmd *cobra.Command, flags ...string) error {
	for _, flag := range flags {
		if value, err := cmd.Flags().GetInt(flag); err == nil && value < 1 && cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s must be positive", flag)
		}
	}
	return nil
}

// isGiven goes by a flag's value, since a script may pass one that is empty or false.
func isGiven(cmd *cobra.Command, name string) bool {
	flag := cmd.Flags().Lookup(name)
	return flag != nil && flag.Value.String() != flag.DefValue
}

// nameOf returns the words that call a command, such as "pack add". The program alone stands for run.
func nameOf(cmd *cobra.Command) string {
	_, name, _ := strings.Cut(cmd.CommandPath(), " ")
	return cmp.Or(name, "run")
}
