//go:build e2e

package e2e

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent/agenttest"
	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
	"github.com/skillcheck/skillcheck/sdk"
)

func TestStopOnceTheSkillHasLoaded(t *testing.T) {
	eachHost(t, func(t *testing.T, h agenttest.Host) {
		job, script := reportJob(t, h)
		script.Responses[1] = agenttest.Use(h.Shell("sleep 100"))
		job.Env = agenttest.Env(login(t, serve(t, script).URL))
		job.Stop = func(trace *sdk.Trace) bool { return len(trace.Skills) > 0 }
		outcome := run(t, job)
		if trace := outcome.Trace; !outcome.Stopped || trace.Error != nil || !slices.Equal(trace.Skills, []string{"csv-report"}) {
			t.Errorf("stopped=%t with skills %q:%s", outcome.Stopped, trace.Skills, describe(trace))
		}
	})
}

func TestAnUnavailableModelIsNoOutcome(t *testing.T) {
	eachHost(t, func(t *testing.T, h agenttest.Host) {
		refusals := map[launch.Reason]*modelapi.StatusError{launch.LoggedOut: {Status: http.StatusUnauthorized, Message: "invalid api key"}}
		if h == "claude" || h == "codex" { // The others retry for a minute or so.
			refusals[launch.RateLimited] = &modelapi.StatusError{Status: http.StatusTooManyRequests, Message: "slow down"}
		}
		for want, refusal := range refusals {
			server, err := modelapi.Serve(func(*modelapi.Request) (modelapi.Response, error) { return modelapi.Response{}, refusal })
			if err != nil {
				t.Fatal(err)
			}
			defer server.Close()
			_, err = launch.Run(t.Context(), launch.Job{Agent: string(h), Model: h.Model(), Prompt: "Hello", Env: agenttest.Env(login(t, server.URL))})
			if got, ok := errors.AsType[*launch.Error](err); !ok || got.Reason != want {
				t.Errorf("got %v, want: %s", err, want)
			}
			t.Log(err)
		}
	})
}

// TestOverlappingRunsDoNotFailEachOther runs alone, so that its runs do overlap. Were Codex's
// not to share a TMPDIR, a few of their commands would fail.
func TestOverlappingRunsDoNotFailEachOther(t *testing.T) {
	if !strings.Contains(*agents, "codex") {
		t.Skip("only codex has a sandbox")
	}
	const h, runs, commands = agenttest.Host("codex"), 4, 40
	script := modelapi.Conversation{Prompt: "Work", Responses: append(
		slices.Repeat([]modelapi.Response{agenttest.Use(h.Shell(`rm "$(mktemp)" "$(mktemp -p /tmp)" && echo $((6*7))`))}, commands),
		agenttest.Say("Done."))}
	var running sync.WaitGroup
	for range runs {
		job := launch.Job{Agent: string(h), Model: h.Model(), Prompt: "Work", Env: agenttest.Env(login(t, serve(t, script).URL))}
		running.Go(func() {
			outcome, err := launch.Run(t.Context(), job)
			if err != nil {
				t.Error(err)
				return
			}
			defer outcome.Close()
			worked := 0
			for _, event := range outcome.Trace.Events {
				if event.Failed {
					t.Errorf("a command failed: %s", event.Result)
				} else if strings.TrimSpace(event.Result) == "42" {
					worked++
				}
			}
			if worked != commands {
				t.Errorf("%d of %d commands worked", worked, commands)
			}
		})
	}
	running.Wait()
}

// TestAsk runs alone, since Ask takes this program's environment.
func TestAsk(t *testing.T) {
	for name := range strings.SplitSeq(*agents, ",") {
		t.Run(name, func(t *testing.T) {
			model := serve(t, modelapi.Conversation{Prompt: "Grade this", Responses: []modelapi.Response{agenttest.Say("Good.")}})
			home := write(t, login(t, model.URL), map[string]string{
				".agents/skills/diary/SKILL.md": skillText("diary", "A PRIVATE skill."),
				".claude/skills/diary/SKILL.md": skillText("diary", "A PRIVATE skill."),
			})
			for _, entry := range agenttest.Env(home) {
				variable, value, _ := strings.Cut(entry, "=")
				t.Setenv(variable, value)
			}
			trace, err := launch.Ask(t.Context(), name, agenttest.Host(name).Model(), "Grade this")
			if err != nil {
				t.Fatal(err)
			}
			if trace.Output != "Good." || *trace.Metrics.Tokens != 1250 {
				t.Errorf("answer %q for %d tokens", trace.Output, *trace.Metrics.Tokens)
			}
			request := model.Requests()[0]
			if name == "codex" {
				// Its harness cannot be switched off, but the tools that act are gone from it.
				request.Tools = slices.DeleteFunc(request.Tools, func(tool string) bool {
					return tool == "exec" || tool == "wait" || strings.HasSuffix(tool, "_async")
				})
			}
			if len(request.Tools) > 0 || strings.Contains(shown(request), "A PRIVATE") {
				t.Errorf("the model was offered a skill or the tools %q", request.Tools)
			}
		})
	}
}
