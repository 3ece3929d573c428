//go:build unix

package process

import (
	"crypto/rand"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// guardScript is a shell script because it has to outlive this program on every Unix.
//
//go:embed guard.sh
var guardScript string

// guardGrace is how long the guard may take to find the processes that left its group.
const guardGrace = 5 * time.Second

// Shell returns a command that runs line in the system's shell.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// startTree starts a guard, then cmd in the guard's process group. The guard is reaped last, so
// the group's id cannot pass to another process while it may still be signalled.
func startTree(cmd *exec.Cmd, scratch []string) (func(), error) {
	// Each tree has a variable of its own, so that a tree inside a tree carries both marks.
	mark := "SKILLCHECK_TREE_" + rand.Text() + "=1"
	guard := exec.Command("/bin/sh", append([]string{"-c", guardScript, "skillcheck-guard", mark}, scratch...)...)
	guard.Dir = "/"
	guard.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting the guard of %s: %w", cmd.Path, err)
	}
	group := guard.Process.Pid
	end := func() {
		_, _ = io.WriteString(lifeline, "\n") // It fails only if the guard is gone.
		lifeline.Close()
		timer := time.AfterFunc(guardGrace, func() { _ = syscall.Kill(-group, syscall.SIGKILL) })
		defer timer.Stop()
		_ = guard.Wait() // The guard ends by killing itself.
	}

	cmd.Env = append(cmd.Environ(), mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	if err := cmd.Start(); err != nil {
		end()
		return nil, err
	}
	return func() {
		end()
		_ = cmd.Process.Kill() // In case something else killed the guard first.
	}, nil
}
