package provider

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/process"
)

const (
	// maxHandshakeBytes bounds the first line of a program that never ends it.
	maxHandshakeBytes = 8 << 10
	// exitGrace is how long a process that has dropped its connection is given to exit.
	exitGrace = 3 * time.Second
	// stderrLag is how far a provider's stderr may trail its reply.
	stderrLag = 50 * time.Millisecond
)

// A child is a provider's process. It is the runner that go-plugin drives, in place of
// go-plugin's own, which passes on stdin and leaves descendants and sockets behind.
type child struct {
	starting  context.Context // governs the start
	timeout   time.Duration
	token     string
	cmd       *exec.Cmd
	socketDir string

	tree      *process.Tree
	handshake string
	stderr    process.Tail
	settle    sync.Once
	exited    chan struct{}
}

func newChild(ctx context.Context, spec Spec) *child {
	return &child{starting: ctx, timeout: spec.Timeout, token: rand.Text(), exited: make(chan struct{})}
}

// Start starts the process and waits for a valid handshake.
func (c *child) Start(limited context.Context) error {
	stdout := &firstLine{line: make(chan string, 1), rest: &c.stderr}
	c.cmd.Stdout, c.cmd.Stderr = stdout, &c.stderr
	tree, err := process.Start(c.cmd, c.socketDir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s names an interpreter that does not exist; check its #! line, and that the line ends in LF", c.cmd.Path)
	}
	if err != nil {
		return fmt.Errorf("it cannot be started: %w", err)
	}
	c.tree = tree
	go func() {
		_ = tree.Wait() // The status is in ProcessState.
		close(c.exited)
	}()
	select {
	case c.handshake = <-stdout.line:
	case <-c.exited:
		c.handshake = strings.TrimSpace(string(stdout.start))
		if c.handshake == "" {
			return fmt.Errorf("it exited before the handshake (%s)", c.cmd.ProcessState)
		}
	case <-limited.Done():
		return fmt.Errorf("it gave no handshake within %s; check that it calls serve, or raise its timeout", c.timeout)
	case <-c.starting.Done():
		return context.Cause(c.starting)
	}
	return checkHandshake(c.handshake)
}

// stop ends the process, if there is one, and waits for that.
func (c *child) stop() {
	if c.tree != nil {
		c.tree.Kill()
		<-c.exited
	}
	c.removeSocket()
}

// removeSocket leaves an open connection as the only way to the process.
func (c *child) removeSocket() {
	if c.socketDir != "" {
		_ = os.RemoveAll(c.socketDir)
	}
}

// fate says how the process ended, or returns otherwise if it goes on running.
func (c *child) fate(otherwise string) string {
	select {
	case <-c.exited:
		return fmt.Sprintf("exited (%s)", c.cmd.ProcessState)
	case <-time.After(exitGrace):
		return otherwise
	}
}

// lastWords returns the end of stderr. Only the first fault waits for it to arrive, so
// that a function that fails on every skill does not slow the run.
func (c *child) lastWords() string {
	c.settle.Do(func() {
		select {
		case <-c.exited:
		case <-time.After(stderrLag):
		}
	})
	return c.stderr.String()
}

// The remaining methods are what else go-plugin asks of a runner.

// The remaining methods are what go-plugin asks of a runner.

func (c *child) Wait(context.Context) error {
	<-c.exited
	return nil
}

func (c *child) Kill(context.Context) error {
	c.stop()
	return nil
}

func (c *child) Name() string                    { return c.cmd.Path }
func (c *child) ID() string                      { return c.cmd.Path }
func (c *child) Diagnose(context.Context) string { return "" }
func (c *child) Stdout() io.ReadCloser           { return io.NopCloser(strings.NewReader(c.handshake)) }
func (c *child) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (c *child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// A firstLine is a writer that sends its first line to a channel and the rest to a writer.
type firstLine struct {
	line  chan string
	rest  io.Writer
	start []byte
	sent  bool
}

func (w *firstLine) Write(p []byte) (int, error) {
	if w.sent {
		return w.rest.Write(p)
	}
	line, rest, ended := bytes.Cut(p, []byte("\n"))
	w.start = append(w.start, line...)
	w.sent = ended || len(w.start) > maxHandshakeBytes
	if w.sent {
		w.line <- strings.TrimSpace(string(w.start))
	}
	_, err := w.rest.Write(rest)
	return len(p), err
}
