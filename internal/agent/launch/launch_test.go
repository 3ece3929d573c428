//go:build unix

package launch

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/sdk"
)

// write creates files in a new folder. Content that starts with "-> " makes a link.
func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, link := strings.CutPrefix(content, "-> "); link {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o755))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// captured returns the path of something that a real CLI wrote.
func captured(name string) string {
	path, _ := filepath.Abs("../testdata/transcripts/" + name)
	return "'" + path + "'"
}

func run(t *testing.T, job Job) *Outcome {
	t.Helper()
	outcome, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = outcome.Close() })
	return outcome
}

func TestWorkspace(t *testing.T) {
	dir := write(t, map[string]string{
		"pdf/SKILL.md": "text", "pdf/scripts/run": "#!/bin/sh\necho ran", "pdf/shared": "-> ../common", "pdf/loop": "-> .",
		"pdf/__tests__/a.yaml": "answers", "pdf/evals/evals.json": "answers", "pdf/docs/evals/why.md": "kept",
		"common/style.md": "style", "data/same": "1", "data/edited": "2", "data/deleted": "3",
	})
	outcome := run(t, Job{
		Command: `find .agents in -type f | LC_ALL=C sort; "$SKILLCHECK_SKILLS/pdf/scripts/run"; echo "$SKILLCHECK_MODEL"; cat
			touch in/same; echo 4 >in/edited; rm in/deleted; mkdir out .git; echo 5 >out/new; touch .git/HEAD; ln -s in link; chmod 500 out`,
		Model: "m1", Prompt: "-the $prompt", Project: dir,
		Skills: []string{filepath.Join(dir, "pdf")}, Fixtures: []Fixture{{filepath.Join(dir, "data"), "in"}},
	})
	want := `.agents/skills/pdf/SKILL.md .agents/skills/pdf/docs/evals/why.md .agents/skills/pdf/scripts/run ` +
		`.agents/skills/pdf/shared/style.md in/deleted in/edited in/same ran m1 -the $prompt`
	if got := strings.ReplaceAll(outcome.Trace.Output, "\n", " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if !slices.Equal(outcome.Written, []string{".git/HEAD", "in/edited", "link", "out/new"}) || !slices.Equal(outcome.Removed, []string{"in/deleted"}) {
		t.Errorf("wrote %q and removed %q", outcome.Written, outcome.Removed)
	}
	if m := outcome.Trace.Metrics; m.Tokens != nil || m.Rounds != nil || m.Duration == nil {
		t.Errorf("a plain answer has only a duration, got %+v", m)
	}
	err := outcome.Close()
	if _, gone := os.Stat(outcome.Workspace); err != nil || gone == nil {
		t.Errorf("Close = %v, and the workspace is gone: %v", err, gone)
	}
}

func TestJobsThatCannotStart(t *testing.T) {
	dir := write(t, map[string]string{"a/pdf/SKILL.md": "", "b/pdf/SKILL.md": "", "leaky/secret": "-> ../a/pdf/SKILL.md"})
	recording := &replay.Recording{Version: 1, Agent: "qwen", Conversations: []modelapi.Conversation{{Responses: []modelapi.Response{{}}}}}
	for want, job := range map[string]Job{
		"name either":              {},
		`unknown agent "clod"`:     {Agent: "clod"},
		"the same name":            {Command: "true", Skills: []string{dir + "/a/pdf", dir + "/b/pdf"}},
		"leads out of the project": {Command: "true", Skills: []string{dir + "/leaky"}},
		"outside the workspace":    {Command: "true", Fixtures: []Fixture{{dir + "/a", "../a"}}},
		"no such file":             {Command: "true", Fixtures: []Fixture{{dir + "/c", "c"}}},
		"cannot be replayed":       {Command: "true", Replay: recording},
	} {
		job.Prompt = "go"
		if _, err := Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnswersComeBeforeFollowUps(t *testing.T) {
	job := Job{Command: `echo "$SKILLCHECK_TURN $(cat)"`, Prompt: "which?", FollowUps: []string{"next", "last"},
		Answer: func(trace *sdk.Trace) (string, error) {
			return map[string]string{"1 which?": "this"}[trace.Output], nil
		}}
	var got []string
	for _, event := range run(t, job).Trace.Events {
		got = append(got, event.Text)
	}
	if want := []string{"which?", "1 which?", "this", "2 this", "next", "3 next", "last", "4 last"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStopEndsTheRun(t *testing.T) {
	outcome := run(t, Job{Command: "head -n 5 " + captured("claude/skill.stream.jsonl") + "; sleep 600", Prompt: "go",
		FollowUps: []string{"never"}, Timeout: time.Minute, Stop: func(trace *sdk.Trace) bool { return len(trace.Skills) > 0 }})
	if trace := outcome.Trace; !outcome.Stopped || trace.Error != nil || !slices.Equal(trace.Skills, []string{"csv-report"}) {
		t.Errorf("stopped=%t: %+v", outcome.Stopped, trace)
	}
}

func TestAnAgentThatCannotWorkLeavesNothing(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	for command, want := range map[string]Reason{
		"./absent":                                         Missing,
		"echo 'Not logged in' >&2; exit 1":                 LoggedOut,
		"echo 'HTTP 429' >&2; exit 1":                      RateLimited,
		"echo 'connect ECONNREFUSED'; exit 1":              Unreachable,
		"echo 'row 401 has 500 cells'; exit 3":             Failed,
		"true":                                             Failed,
		"sleep 600 & wait":                                 TimedOut,
		"cat " + captured("claude/error-401.stream.jsonl"): LoggedOut,
	} {
		job := Job{Command: command, Prompt: "go"}
		if want == TimedOut {
			job.Timeout = 100 * time.Millisecond
		}
		_, err := Run(t.Context(), job)
		if got, ok := errors.AsType[*Error](err); !ok || got.Reason != want {
			t.Errorf("%s: got %v, want: %s", command, err, want)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestARunThatEndsInAnErrorIsAnOutcome(t *testing.T) {
	trace := run(t, Job{Command: "cat " + captured("claude/skill.stream.jsonl") + "; echo out of turns >&2; exit 1",
		Prompt: "go", FollowUps: []string{"never"}}).Trace
	if trace.Error == nil || *trace.Error != "exit status 1: out of turns" || *trace.Metrics.Rounds != 4 {
		t.Errorf("got %+v", trace)
	}
}
