package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
)

// exclusive lets at most one of the flags be given. Cobra's own message lists flag groups.
func exclusive(cmd *cobra.Command, names ...string) {
	cmd.MarkFlagsMutuallyExclusive(names...) // for completion
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		given := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !cmd.Flags().Changed(name) })
		if len(given) > 1 {
			return fmt.Errorf("choose one of --%s and --%s", given[0], given[1])
		}
		if earlier != nil {
			return earlier(cmd, args)
		}
		return nil
	}
}
