package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary play each process of a tree. A leaf holds a connection to the
// test open, so its end is seen without polling for a process id.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "play" {
		os.Exit(m.Run())
	}
	role, addr := os.Args[2], os.Args[3]
	switch role {
	case "leaf":
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			os.Exit(1)
		}
		_, _ = io.Copy(io.Discard, conn)
		return
	case "owner":
		_ = Run(context.Background(), play("parent", addr))
		return
	}
	leaf := play("leaf", addr)
	leaf.Stdout = os.Stdout
	detach(leaf)
	if role == "scrubber" {
		leaf.Env = []string{"SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	}
	if leaf.Start() != nil {
		os.Exit(1)
	}
	if role == "deserter" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	_ = leaf.Wait()
}

func play(role, addr string) *exec.Cmd {
	self, _ := os.Executable()
	return exec.Command(self, "play", role, addr)
}

// watchLeaf returns an address for a leaf, and a function that waits for the leaf, calls act and
// requires the leaf to end.
func watchLeaf(t *testing.T) (string, func(act func())) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	deadline := time.Now().Add(time.Minute)
	_ = listener.SetDeadline(deadline)
	return listener.Addr().String(), func(act func()) {
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		act()
		_ = conn.SetDeadline(deadline)
		if _, err := conn.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Error("the detached grandchild is still running")
		}
	}
}

func TestCancellingEndsDetachedDescendants(t *testing.T) {
	for _, role := range []string{"parent", "scrubber"} {
		addr, expectEnd := watchLeaf(t)
		ctx, cancel := context.WithCancelCause(t.Context())
		cause := errors.New("too slow")
		done := make(chan error)
		go func() { done <- Run(ctx, play(role, addr)) }()
		expectEnd(func() { cancel(cause) })
		if err := <-done; !errors.Is(err, cause) {
			t.Errorf("%s: Run = %v, want the cause", role, err)
		}
	}
}

func TestOrphanHoldingThePipeEndsWithTheRoot(t *testing.T) {
	addr, expectEnd := watchLeaf(t)
	cmd := play("deserter", addr)
	cmd.Stdout = new(Tail)
	stdin, _ := cmd.StdinPipe()
	done := make(chan error)
	go func() { done <- Run(t.Context(), cmd) }()
	expectEnd(func() { stdin.Close() })
	if err := <-done; err != nil {
		t.Errorf("Run = %v, want the root's success", err)
	}
}

func TestKillingTheOwnerEndsTheTree(t *testing.T) {
	addr, expectEnd := watchLeaf(t)
	owner := play("owner", addr)
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	expectEnd(func() { _ = owner.Process.Kill(); _ = owner.Wait() })
}

func TestShellReportsExitStatusAndStderr(t *testing.T) {
	var stderr Tail
	cmd := Shell("echo broken 1>&2 && exit 3")
	cmd.Stderr = &stderr
	exit, ok := errors.AsType[*exec.ExitError](Run(t.Context(), cmd))
	if !ok || exit.ExitCode() != 3 || stderr.String() != "broken" {
		t.Errorf("got %v and %q, want status 3 and broken", exit, stderr.String())
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	var tail Tail
	fmt.Fprint(&tail, strings.Repeat("界", tailBytes))
	fmt.Fprint(&tail, "last")
	got := tail.String()
	if len(got) > tailBytes || !strings.HasPrefix(got, "界") || !strings.HasSuffix(got, "界last") {
		t.Errorf("kept %d bytes: %.10q…", len(got), got)
	}
}
