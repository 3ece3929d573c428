//go:build e2e

package e2e

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent/agenttest"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

var update = flag.Bool("update", false, "record the example skill again")

const example = "../examples/recorded/sales-report"

// exampleScript is the model's side of the example's cases.
func exampleScript(h agenttest.Host) []modelapi.Conversation {
	start := []modelapi.Response{
		agenttest.Use(h.Skill("sales-report")),
		agenttest.Use(h.Shell("sh " + h.SkillsFolder() + "/sales-report/scripts/total.sh sales.csv")),
	}
	end := []modelapi.Response{agenttest.Use(h.Write("report.md", "# Sales report\nTotal: 42 EUR\n")), agenttest.Say("The total is 42 euros.")}
	return []modelapi.Conversation{
		{Prompt: "Make a report in euros", Responses: append(start[:2:2], end...)},
		{Prompt: "What did we sell", Responses: append(append(start[:2:2], agenttest.Say("Which currency are the amounts in?")), end...)},
	}
}

func copyOf(t *testing.T, skill string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "sales-report")
	if err := os.CopyFS(dir, os.DirFS(skill)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// skillcheck tests a skill with the built binary, and checks the exit code and a part of the output.
func skillcheck(t *testing.T, home, skill string, code int, want string, flags ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "skillcheck", append([]string{"test", skill}, flags...)...)
	cmd.Dir, cmd.Env = t.TempDir(), agenttest.Env(home)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code || !bytes.Contains(output, []byte(want)) {
		t.Fatalf("test %q: %v; want exit code %d and %q in:\n%s", flags, err, code, want, output)
	}
}

func TestCommandRecordsReplaysAndChecksOffline(t *testing.T) {
	eachHost(t, func(t *testing.T, h agenttest.Host) {
		const passed = "Tests: 2 passed, 0 failed (2 total)"
		skill, stranger := copyOf(t, example), t.TempDir()
		if err := os.RemoveAll(filepath.Join(skill, "__tests__", "recordings")); err != nil {
			t.Fatal(err)
		}
		model := serve(t, exampleScript(h)...)
		skillcheck(t, login(t, model.URL), skill, 0, passed, "--agent", string(h), "--models", h.Model(), "--record", "--strict")
		requests := len(model.Requests())

		// From here on the skill lies in another folder, and its user is logged in nowhere.
		skill = copyOf(t, skill)
		skillcheck(t, stranger, skill, 0, passed, "--replay", "--trust", "--strict")
		skillcheck(t, stranger, skill, 0, passed, "--offline", "--strict")

		write(t, skill, map[string]string{"scripts/total.sh": "echo no such column >&2; exit 3\n"})
		skillcheck(t, stranger, skill, 1, "succeeded in the recording and now fails", "--replay", "--trust", "--case", "totals")
		skillcheck(t, stranger, skill, 1, "sales-report/scripts/total.sh changed", "--offline")

		write(t, skill, map[string]string{"SKILL.md": skillText("sales-report", description)})
		skillcheck(t, stranger, skill, 1, "0 failed, 2 stale", "--replay", "--trust")
		if len(model.Requests()) != requests {
			t.Error("the model was asked again after the recording")
		}
	})
}

// TestExampleReplays plays a recording that was made on another day and another machine.
func TestExampleReplays(t *testing.T) {
	if !strings.Contains(*agents, "claude") {
		t.Skip("the example was recorded with claude")
	}
	if *update {
		skill, err := filepath.Abs(example)
		if err != nil {
			t.Fatal(err)
		}
		home := login(t, serve(t, exampleScript("claude")...).URL)
		skillcheck(t, home, skill, 0, "2 passed", "--agent", "claude", "--models", "scripted-model", "--record", "--update-baseline")
	}
	skillcheck(t, t.TempDir(), copyOf(t, example), 0, "2 passed", "--replay", "--trust", "--strict")
}
