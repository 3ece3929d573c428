//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestStoppedRunLeavesNoOldResult(t *testing.T) {
	for sent, cause := range map[syscall.Signal]string{syscall.SIGTERM: "interrupted", syscall.SIGKILL: "was killed"} {
		s, started := newRecordedSandbox(t), filepath.Join(t.TempDir(), "started")
		s.must(syscall.Mkfifo(started, 0o600))
		s.env = []string{"STARTED=" + started}
		s.exits(0, "test", "memo", "--output", "json=result.json")

		const agent = `exec 3>"$STARTED"; sleep 900`
		cmd := s.command("skillcheck", "test", "memo", "--output", "json=result.json", "--agent-command", agent)
		s.must(cmd.Start())
		pipe, err := os.Open(started)
		s.must(err)
		s.must(cmd.Process.Signal(sent))
		_ = cmd.Wait() // The file is what counts.
		s.must(pipe.Close())
		if printed := s.exits(2, "report", "result.json"); !strings.Contains(printed, cause) {
			t.Errorf("%v: %s", sent, printed)
		}
	}
}

// A limit on the size of a file stands in for a full disk.
func TestFullDiskLeavesNoOldResult(t *testing.T) {
	s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill})
	s.exits(0, "lint", "--output", "json=result.json")
	output, err := s.command("sh", "-c", "ulimit -f 0; skillcheck lint --output json=result.json").CombinedOutput()
	if _, isLeft := s.files()["result.json"]; err == nil || isLeft {
		t.Errorf("%v, and the old result is left: %t\n%s", err, isLeft, output)
	}
}
