package main

import (
	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/lint/selection"
)

func addSubsetFlags(cmd *cobra.Command, options *selection.Options) {
	cmd.Flags().StringVar(&options.Changed, "changed", "", "take only the skills that changed since the branch left the git `REF`")
	cmd.Flags().StringVar(&options.Shard, "shard", "", "take only part `I/N` of the work; report merges the parts")
}
