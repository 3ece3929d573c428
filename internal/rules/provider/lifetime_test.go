//go:build unix

package provider

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAFrozenProviderIsEnded(t *testing.T) {
	p := start(t, conforming(t))
	if err := p.child.cmd.Process.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	p.spec.Timeout = 300 * time.Millisecond
	// The argument is more than the socket can buffer.
	_, err := p.Call(t.Context(), "size", []any{strings.Repeat("x", 1<<20)})
	wantError(t, err, "size: no answer within 300ms")
	if p.child.cmd.ProcessState == nil {
		t.Error("it is still running")
	}
}

func TestNothingOutlivesTheHost(t *testing.T) {
	for name, role := range map[string][]string{"serving": {"raw", "bool"}, "starting": {"silent"}} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			t.Run(name+" "+signal.String(), func(t *testing.T) { testNothingOutlives(t, role, signal) })
		}
	}
}

// testNothingOutlives has the provider hold a connection open, so that its end is seen.
func testNothingOutlives(t *testing.T, role []string, signal syscall.Signal) {
	deadline := time.Now().Add(30 * time.Second)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_ = listener.SetDeadline(deadline)
	command := playing("host", append(role, listener.Addr().String())...).Command
	host := exec.CommandContext(t.Context(), command[0], command[1:]...)
	stdout, _ := host.StdoutPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(deadline)
	socketDir, _ := bufio.NewReader(conn).ReadString('\n')
	if role[0] == "raw" {
		_, _ = bufio.NewReader(stdout).ReadString('\n')
	}

	_ = host.Process.Signal(signal)
	_ = host.Wait()
	if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the provider is still running")
	}
	for socketDir = strings.TrimSpace(socketDir); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(socketDir); socketDir != "" && errors.Is(err, fs.ErrNotExist) {
			return
		}
	}
	t.Errorf("%q is still there", socketDir)
}

func TestALongTempDirStillFitsASocket(t *testing.T) {
	spec, dir := conforming(t), filepath.Join(t.TempDir(), strings.Repeat("d", 100))
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", dir)
	if got := call(t, start(t, spec), "size", "abc"); got != 3 {
		t.Errorf("size = %v", got)
	}
}

func TestScriptsThatCannotRun(t *testing.T) {
	for want, mode := range map[string]fs.FileMode{"run chmod +x": 0o600, "check its #! line": 0o700} {
		path := filepath.Join(t.TempDir(), "provider")
		if err := os.WriteFile(path, []byte("#!/bin/sh\r\n"), mode); err != nil {
			t.Fatal(err)
		}
		_, err := Start(t.Context(), Spec{Name: "acme", Command: []string{path}})
		wantError(t, err, want)
	}
}
