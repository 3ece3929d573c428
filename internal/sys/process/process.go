// Package process runs a program so that it can be ended together with everything it started.
//
// A tree ends when its root exits, when [Tree.Kill] is called, and when this program ends for any
// reason, SIGKILL included. Windows guarantees that through a job object. On Unix a process
// escapes only if it leaves the process group, loses its parent and also clears its environment.
package process

import (
	"context"
	"errors"
	"os/exec"
	"sync"
	"time"
)

// pipeGrace is how long a descendant may hold the root's output open after the root has exited.
const pipeGrace = 2 * time.Second

// A Tree is a running program and its descendants.
type Tree struct {
	cmd *exec.Cmd
	end func()
}

// Start starts cmd as the root of a tree. The caller must call [Tree.Wait], and not cmd.Wait.
// On Unix the scratch paths, which must be absolute, are removed if this program dies while
// the tree runs. Otherwise they are the caller's to remove.
func Start(cmd *exec.Cmd, scratch ...string) (*Tree, error) {
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	cmd.WaitDelay = pipeGrace
	end, err := startTree(cmd, scratch)
	if err != nil {
		return nil, err
	}
	return &Tree{cmd: cmd, end: sync.OnceFunc(end)}, nil
}

// Kill ends every process of the tree. It may be called at any time, from any goroutine.
func (t *Tree) Kill() { t.end() }

// Wait waits for the root to exit, ends what it left running, and returns what cmd.Wait would.
func (t *Tree) Wait() error {
	err := t.cmd.Wait()
	t.end()
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

// Run starts cmd as [Start] does, and waits for it. If ctx ends first, Run kills the tree and
// returns the context's cause.
func Run(ctx context.Context, cmd *exec.Cmd, scratch ...string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	tree, err := Start(cmd, scratch...)
	if err != nil {
		return err
	}
	stop := context.AfterFunc(ctx, tree.Kill)
	err = tree.Wait()
	if killed := !stop(); killed && err != nil {
		return context.Cause(ctx)
	}
	return err
}
