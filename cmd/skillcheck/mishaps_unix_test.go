//go:build unix

package main

import (
	"io"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func newRecordedSandbox(t *testing.T) *sandbox {
	s := newSandbox(t, map[string]string{
		"memo/SKILL.md":         strings.Replace(memoSkill, "description", "Description", 1),
		"memo/__tests__/a.yaml": "input: {user: Hello}\nasserts: [no_error]\n",
	})
	s.exits(0, "test", "memo", "--record", "--agent-command", "echo first")
	return s
}

// TestSignalsLeaveNothing stops a run whose agent and child hold a named pipe open.
// The pipe ends only when both have.
func TestSignalsLeaveNothing(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		if signal.Ignored(sent) { // Under nohup, the command inherits that.
			continue
		}
		s, temp, alive := newRecordedSandbox(t), t.TempDir(), filepath.Join(t.TempDir(), "alive")
		s.must(syscall.Mkfifo(alive, 0o600))
		s.env = []string{"TMPDIR=" + temp, "ALIVE=" + alive}
		before := s.files()
		cmd := s.command("skillcheck", "test", "memo", "--record", "--agent-command", `exec 3>"$ALIVE"; sleep 900 & sleep 900`)
		s.must(cmd.Start())
		pipe, err := os.Open(alive)
		s.must(err)
		s.must(cmd.Process.Signal(sent))
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 && sent != syscall.SIGKILL {
			t.Errorf("%v: %v", sent, err)
		}
		_, err = io.ReadAll(pipe)
		s.must(err)
		s.must(pipe.Close())
		left, _ := os.ReadDir(temp)
		// After SIGKILL it is the guard that tidies up, and nothing can wait for that.
		for patience := 6000; sent == syscall.SIGKILL && len(left) > 0 && patience > 0; patience-- {
			time.Sleep(10 * time.Millisecond)
			left, _ = os.ReadDir(temp)
		}
		if len(left) > 0 || !maps.Equal(before, s.files()) {
			t.Errorf("%v: the project changed, or these are left: %v", sent, left)
		}
	}
}

func TestClosedPipeLosesNoRun(t *testing.T) {
	s := newRecordedSandbox(t)
	reader, writer, err := os.Pipe()
	s.must(err)
	defer writer.Close()
	s.must(reader.Close())
	cmd := s.command("skillcheck", "test", "memo", "--record", "--agent-command", "echo second")
	cmd.Stdout, cmd.Stderr = writer, writer
	s.must(cmd.Run())
	if trace := s.files()["memo/__tests__/recordings/a/command/trace.json"]; !strings.Contains(trace, "second") {
		t.Errorf("the recording is %s", trace)
	}
	cmd = s.command("skillcheck", "lint")
	cmd.Stdout = writer
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("lint lost its verdict: %v", err)
	}
}

// TestFailedWritesLoseNothing stands in for a full disk with a limit on the size of a file.
func TestFailedWritesLoseNothing(t *testing.T) {
	s := newRecordedSandbox(t)
	s.exits(0, "lint", "--write-baseline")
	for _, line := range []string{
		"ulimit -f 0; skillcheck lint --fix",
		"ulimit -f 0; skillcheck lint --write-baseline",
		"ulimit -f 0; skillcheck run memo",
		// The workspace fits, and the trace does not.
		`ulimit -f 8; skillcheck test memo --record --agent-command "printf '%020000d' 0"`,
	} {
		before := s.files()
		cmd := s.command("sh", "-c", line)
		output, _ := cmd.CombinedOutput()
		after := s.files()
		if strings.Contains(line, "--record") { // The history tells of the failure.
			delete(before, ".forge/skills/memo/eval/run-history.json")
			delete(after, ".forge/skills/memo/eval/run-history.json")
		}
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "file too large") || !maps.Equal(before, after) {
			t.Errorf("%s: %v, files unchanged: %t\n%.1000s", line, cmd.ProcessState, maps.Equal(before, after), output)
		}
	}
}

// TestInterruptEndsTheWaitForInput fills more than a pipe holds, so the command is reading when the signal comes.
func TestInterruptEndsTheWaitForInput(t *testing.T) {
	s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill})
	cmd := s.command("skillcheck", "trace", "-")
	input, err := cmd.StdinPipe()
	s.must(err)
	s.must(cmd.Start())
	_, err = io.WriteString(input, strings.Repeat("\n", 1<<20))
	s.must(err)
	s.must(cmd.Process.Signal(syscall.SIGTERM))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
		t.Errorf("it ended with %v, and not with exit code 2", err)
	}
}
