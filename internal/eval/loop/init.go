package loop

import (
	"context"
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/trigger"
	"github.com/skillcheck/skillcheck/internal/result"
)

// starter is the parameters of the pack that init reads.
type starter struct {
	Mark     string `json:"starter_mark"`
	PerLabel int    `json:"starter_prompts"`
}

type labelledPrompt struct {
	ID            string `json:"id"`
	Prompt        string `json:"prompt"`
	ShouldTrigger bool   `json:"should_trigger"`
}

type artifactCase struct {
	ID         string              `json:"id"`
	Prompt     string              `json:"prompt"`
	Split      string              `json:"split"`
	Assertions map[string][]string `json:"assertions"`
}

// Init writes the files of an eval set that are missing or, with force, all of them.
func Init(ctx context.Context, cfg *config.Config, set *evalset.Set, force bool) (*result.Written, error) {
	prompts, err := starterPrompts(cfg, set)
	if err != nil {
		return nil, err
	}
	triggers := struct {
		evalset.Header
		Cases []labelledPrompt `json:"cases"`
	}{set.Header("Requests that should load the skill, and near misses that should not."), prompts}
	artifacts := struct {
		evalset.Header
		Root  string         `json:"artifacts_root"`
		Cases []artifactCase `json:"cases"`
	}{
		set.Header("Give an agent each prompt, and put what it writes in artifacts_root/id. " +
			"Assertions: fileExists, maxBytes, regexChecks."),
		"eval-output", []artifactCase{{"happy-path", prompts[0].Prompt, "train", map[string][]string{"fileExists": {"output.md"}}}},
	}

	written := &result.Written{Version: result.Version, Files: []string{}}
	for _, file := range []struct {
		name    string
		content any
	}{{evalset.TriggersFile, triggers}, {evalset.CasesFile, artifacts}, {evalset.RejectedFile, set.NoRejectedEdits()}} {
		if err := set.Create(ctx, written, file.name, file.content, force); err != nil {
			return nil, err
		}
	}
	if len(written.Kept) > 0 {
		written.Next = "Add --force to overwrite what was kept.\n"
	}
	written.Next += fmt.Sprintf("Commit these three files. %s and %s will appear beside them, and can stay out of git.\n"+
		"Rewrite the starter prompts in %s as your users would say them.\n"+
		"Next, record a real run as your first case, with the agent that you use:\n"+
		"  %s --agent claude --record --generate-assertions --prompt \"A request as a user would say it\"",
		history.RunsFile, history.ReportsFile, evalset.TriggersFile, set.Command("test"))
	return written, nil
}

// starterPrompts returns as many positives as negatives, the positives first.
func starterPrompts(cfg *config.Config, set *evalset.Set) ([]labelledPrompt, error) {
	var settings starter
	if err := set.Params("evals", &settings); err != nil {
		return nil, err
	}
	var generated []*trigger.Case
	if set.Skill != nil && strings.TrimSpace(set.Skill.Description) != "" {
		var err error
		generated, err = trigger.Generate(cfg, set.Policy, set.Skill.Found)
		if err != nil {
			return nil, err
		}
	}
	var prompts []labelledPrompt
	for _, label := range []struct {
		shouldTrigger bool
		id, fallback  string
	}{{true, "should", "Request %d that needs %s"}, {false, "near-miss", "Request %d that only looks like one for %s"}} {
		var texts []string
		for _, c := range generated {
			if c.ShouldTrigger == label.shouldTrigger {
				texts = append(texts, c.Prompt)
			}
		}
		for i := range max(settings.PerLabel, 1) {
			texts = append(texts, fmt.Sprintf(label.fallback, i+1, set.Name))
			id := fmt.Sprintf("%s-%d", label.id, i+1)
			prompts = append(prompts, labelledPrompt{id, settings.Mark + " " + texts[i], label.shouldTrigger})
		}
	}
	return prompts, nil
}
