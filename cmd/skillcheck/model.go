package main

import (
	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/model/judgemodel"
)

// judgeModelFlag lets a command take a model. The purpose completes "a model to …".
func (a *app) judgeModelFlag(cmd *cobra.Command, purpose string) {
	cmd.Flags().StringVar(&a.judgeModel, "judge-model", "", "a `MODEL` to "+purpose+": anthropic:NAME, openai:NAME or agent:HOST")
}

// grants gives the judge provider the model that the user named, and no other that a pack may
// name. With none it reaches nothing, so it is safe to let any pack call it.
func (a *app) grants() map[string]engine.Grant {
	return map[string]engine.Grant{"judge": {Settings: map[string]any{"model": a.judgeModel}, AllowEnv: judgemodel.Env(a.judgeModel)}}
}
