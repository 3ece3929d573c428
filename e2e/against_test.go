//go:build e2e

package e2e

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent/agenttest"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

var edited = flag.String("skill", "../examples/skills/meeting-memo", "the skill whose edits are judged")

// TestVerdictsOnEdits takes the three steps of docs/edits.md. The model gives a total only
// if the skill that the CLI has loaded for it asks for one.
func TestVerdictsOnEdits(t *testing.T) {
	if !strings.Contains(*agents, "claude") {
		t.Skip("the script goes by the skill's text, which only claude gives as the user's")
	}
	t.Parallel()
	const prompt, instruction = "Write up this week", "Always end with the total."
	name := filepath.Base(*edited)
	skill := filepath.Join(t.TempDir(), name)
	if err := os.CopyFS(skill, os.DirFS(*edited)); err != nil {
		t.Fatal(err)
	}
	original, err := os.ReadFile(filepath.Join(skill, "SKILL.md"))
	if err != nil {
		t.Fatal(err)
	}
	edit := func(line string) {
		write(t, skill, map[string]string{"SKILL.md": string(original) + "\n" + line + "\n"})
	}
	load := agenttest.Use(agenttest.Host("claude").Skill(name))
	home := login(t, serve(t,
		modelapi.Conversation{Prompt: prompt, Responses: []modelapi.Response{load, agenttest.Say("It went well.")}},
		modelapi.Conversation{Prompt: instruction, Responses: []modelapi.Response{load, agenttest.Say("The total is 42 EUR.")}},
	).URL)
	against := []string{"--agent", "claude", "--against", "HEAD", "--jobs", "2"}

	edit(instruction)
	skillcheck(t, home, skill, 0, "1 passed", "--agent", "claude", "--record", "--generate-assertions", "--prompt", prompt)
	commit(t, skill)
	skillcheck(t, home, skill, 0, "Verdict: unchanged", against...)

	edit("Be brief.")
	skillcheck(t, home, skill, 1, "Verdict: regressed", against...)
	commit(t, skill)

	edit(instruction)
	skillcheck(t, home, skill, 0, "Verdict: improved", against...)
}

func commit(t *testing.T, dir string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm edit")
	cmd.Dir = filepath.Dir(dir)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}
