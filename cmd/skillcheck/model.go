package main

import (
	"github.com/spf13/cobra"
)

// judgeModelFlag lets a command take a model. The purpose completes "a model to …".
func (a *app) judgeModelFlag(cmd *cobra.Command, purpose string) {
	usage := "a `MODEL` to " + purpose + ": anthropic:NAME, openai:NAME or agent:HOST"
	cmd.Flags().StringVar(&a.judgeModel, "judge-model", "", usage)
}
