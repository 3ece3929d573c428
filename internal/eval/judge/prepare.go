package judge

import (
	"context"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
)

// Prepare writes the pack's rubric to judge-config.json, where it can be edited for one skill.
func Prepare(ctx context.Context, set *evalset.Set, force bool) (*result.Written, error) {
	settings, err := paramsOf(set)
	if err != nil {
		return nil, err
	}
	type rubric struct {
		Dimensions []result.Dimension `json:"dimensions"`
	}
	config := struct {
		evalset.Header
		Rubric     rubric `json:"rubric"`
		JudgeCount int    `json:"judge_count"`
		Source     string `json:"test_prompt_source"`
	}{
		evalset.Header{Version: configVersion, Skill: set.Name, Description: "The rubric by which an independent judge scores the skill."},
		rubric{settings.Dimensions}, 1, "cases.json",
	}
	written := &result.Written{Version: result.Version, Files: []string{}}
	err = set.Create(ctx, written, configFile, config, force)
	written.Next = "Commit it, then print the briefing for a judge: " + set.Command("judge")
	if len(written.Kept) > 0 {
		written.Next = "Add --force to overwrite it with the pack's rubric."
	}
	return written, err
}
