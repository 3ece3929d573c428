//go:build e2e

package e2e

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent/agenttest"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
	"github.com/skillcheck/skillcheck/internal/result"
)

func TestMeasuredTriggers(t *testing.T) {
	eachHost(t, func(t *testing.T, h agenttest.Host) {
		done := agenttest.Say("Done.")
		model := serve(t,
			// The skill loads late, and the run must end there: the sleep outlasts the timeout.
			modelapi.Conversation{Prompt: "Total the sales", Responses: []modelapi.Response{
				agenttest.Use(h.Shell("ls")), agenttest.Use(h.Skill("csv-report")), agenttest.Use(h.Shell("sleep 600")), done,
			}},
			modelapi.Conversation{Prompt: "Show the trend", Responses: []modelapi.Response{agenttest.Use(h.Skill("charts")), done}},
			modelapi.Conversation{Prompt: "Tell a joke", Responses: []modelapi.Response{done}},
		)
		cmd := exec.CommandContext(t.Context(), "skillcheck", "trigger", "skills/csv-report", "--cases", "prompts.csv",
			"--agent", string(h), "--model", h.Model(), "--repeat", "1", "--jobs", "1", "--timeout", "3m", "--format", "json")
		cmd.Env, cmd.Dir = agenttest.Env(login(t, model.URL)), write(t, t.TempDir(), map[string]string{
			"skills/csv-report/SKILL.md": skillText("csv-report", description),
			"skills/charts/SKILL.md":     skillText("charts", "Draw charts of any figures."),
			"prompts.csv":                "prompt,should_trigger\nTotal the sales,true\nShow the trend,true\nTell a joke,false\n",
		})
		var complaints strings.Builder
		cmd.Stderr = &complaints
		output, _ := cmd.Output()
		var doc result.Trigger
		if err := json.Unmarshal(output, &doc); err != nil || cmd.ProcessState.ExitCode() != 1 {
			t.Fatalf("exit code %d, want 1:\n%s%s", cmd.ProcessState.ExitCode(), output, &complaints)
		}
		var winners []string
		for _, c := range doc.Sets[0].Cases {
			winners = append(winners, c.Winner)
		}
		if !slices.Equal(winners, []string{"csv-report", "charts", ""}) || doc.Sets[0].Correct != 2 {
			t.Errorf("got %s", output)
		}
	})
}

// TestAnAgentAsTheJudge has the provider, in its own process, use the user's login.
func TestAnAgentAsTheJudge(t *testing.T) {
	eachHost(t, func(t *testing.T, h agenttest.Host) {
		model := serve(t, modelapi.Conversation{Prompt: "It gives a total.", Responses: []modelapi.Response{
			agenttest.Say(`{"evidence": "It only says hello.", "passed": false}`),
		}})
		skill := write(t, t.TempDir(), map[string]string{
			"SKILL.md":             skillText("csv-report", description),
			"__tests__/total.yaml": "name: total\ninput: {user: Total the sales}\nasserts: [{type: judge, criteria: It gives a total.}]\n",
		})
		judge := "agent:" + string(h) + ":" + h.Model()
		skillcheck(t, login(t, model.URL), skill, 1, judge+": It only says hello.", "--agent-command", "echo hello", "--judge-model", judge)
	})
}

func TestARecordedVerdictServesAReplay(t *testing.T) {
	eachHost(t, func(t *testing.T, h agenttest.Host) {
		skill := write(t, copyOf(t, example), map[string]string{
			"__tests__/graded.yaml": "name: graded\ninput: {user: Make a report in euros}\nasserts: [{type: judge, criteria: It gives a total.}]\n",
		})
		model := serve(t,
			modelapi.Conversation{Prompt: "Make a report in euros", Responses: []modelapi.Response{
				agenttest.Use(h.Skill("sales-report")), agenttest.Use(h.Shell("pwd")), agenttest.Use(h.Write("report.md", "42\n")), agenttest.Say("42"),
			}},
			modelapi.Conversation{Prompt: "It gives a total.", Responses: []modelapi.Response{agenttest.Say(`{"evidence": "It says 42.", "passed": true}`)}},
		)
		skillcheck(t, login(t, model.URL), skill, 0, "1 passed", "--case", "graded", "--record",
			"--agent", string(h), "--models", h.Model(), "--judge-model", "agent:"+string(h)+":"+h.Model())
		skillcheck(t, t.TempDir(), copyOf(t, skill), 0, "1 passed", "--case", "graded", "--replay", "--trust")
	})
}
