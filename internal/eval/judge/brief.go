package judge

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
)

// Brief returns all that an independent agent needs to judge the skill.
func Brief(set *evalset.Set) (*result.Briefing, error) {
	if set.Skill == nil {
		return nil, errNoSkill(set)
	}
	if err := set.CheckWhole(); err != nil {
		return nil, err
	}
	settings, rubric, err := load(set)
	if err != nil {
		return nil, err
	}
	all, err := set.Cases()
	if err != nil {
		return nil, err
	}
	b := &result.Briefing{
		Version: result.Version, Command: "judge", Skill: set.Name, Path: set.Skill.Path,
		Dimensions: rubric, Prompts: []result.TestPrompt{}, Repeats: settings.Repeats,
	}
	for _, c := range all {
		prompt := result.TestPrompt{ID: c.Name, Prompt: c.Prompt, FollowUps: c.FollowUps}
		for _, fixture := range c.Fixtures {
			prompt.Files = append(prompt.Files, fixture.Source)
		}
		if c.Prompt != "" {
			b.Prompts = append(b.Prompts, prompt)
		}
	}

	var text strings.Builder
	instructions := strings.NewReplacer("{path}", b.Path, "{repeats}", strconv.Itoa(b.Repeats)).Replace(settings.Instructions)
	fmt.Fprintf(&text, "# Judge briefing: %s\n\n%s\n", b.Skill, strings.TrimSpace(instructions))
	writePrompts(&text, b.Prompts)
	text.WriteString("\n## Rubric\n\n")
	for _, d := range rubric {
		fmt.Fprintf(&text, "- `%s`, %s, weight %g. %s\n", d.ID, d.Name, d.Weight, d.Description)
	}
	writeSchema(&text, set, rubric)
	b.Text = text.String()
	return b, nil
}

func errNoSkill(set *evalset.Set) error {
	return fmt.Errorf("there is no SKILL.md for %q, so there is nothing to judge; give the skill's path", set.Name)
}

func writePrompts(text *strings.Builder, prompts []result.TestPrompt) {
	text.WriteString("\n## Test prompts\n\n")
	if len(prompts) == 0 {
		text.WriteString("The skill has none. Write a usual request and an awkward one from its description, " +
			"and say so in your summary.\n")
	}
	for _, p := range prompts {
		fmt.Fprintf(text, "- `%s`: %s\n", p.ID, strings.ReplaceAll(strings.TrimSpace(p.Prompt), "\n", "\n  "))
		for _, followUp := range p.FollowUps {
			fmt.Fprintf(text, "  Then: %s\n", strings.ReplaceAll(strings.TrimSpace(followUp), "\n", "\n  "))
		}
		if len(p.Files) > 0 {
			fmt.Fprintf(text, "  Files: %s\n", strings.Join(p.Files, ", "))
		}
	}
}

func writeSchema(text *strings.Builder, set *evalset.Set, rubric Rubric) {
	var scores []string
	for _, d := range rubric {
		score := fmt.Sprintf(`    {"dimension_id": %q, "score": <1 to %d>, "evidence": "<what you saw>"}`, d.ID, topScore)
		scores = append(scores, score)
	}
	fmt.Fprintf(text, `
## The report

Write judge-report.json with each dimension exactly once:

    {
      "version": 1,
      "skill": %q,
      "judged_at": "<ISO 8601 date and time>",
      "judge_id": "<your name or model>",
      "scores": [
    %s
      ],
      "total_score": <10 × Σ(score × weight) / Σweight>,
      "summary": "<your overall opinion>",
      "test_prompt_results": [{"prompt": "<a test prompt>", "result": "<with and without the skill>"}]
    }

If you had no way to measure a dimension, write "unmeasured": true in place of its score, and the
reason as its evidence. Then record the report:

    %s --report judge-report.json
`, set.Name, strings.Join(scores, ",\n    "), set.Command("judge-record"))
}
