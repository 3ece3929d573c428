package launch

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/process"
)

const (
	// maxOutputBytes keeps a runaway agent from filling the memory.
	maxOutputBytes = 256 << 20
	// watchInterval is how often the output of a running agent is looked at.
	watchInterval = 50 * time.Millisecond
)

// errStopped ends a turn whose trace meets [Job.Stop].
var errStopped = errors.New("stopped early")

// An exit is how the process of one turn ended.
type exit struct {
	stdout  []byte
	stderr  string
	stopped bool
	// failure is set for a status other than 0.
	failure *exec.ExitError
}

// execute runs cmd with a prompt on stdin. While it runs, watch is given the whole lines printed
// so far whenever there are more, and ends the process tree by returning an error.
func execute(
	ctx context.Context, job *Job, space *workspace, cmd *exec.Cmd, prompt string, watch func(lines []byte) error,
) (exit, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stdout := &output{overflow: func() { cancel(&Error{job.name(), Failed, "it printed more than 256 MB"}) }}
	var stderr process.Tail
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prompt), stdout, &stderr

	var watcher sync.WaitGroup
	watcher.Go(func() {
		for watched := 0; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(watchInterval):
			}
			data := stdout.bytes()
			if more := bytes.LastIndexByte(data[watched:], '\n') + 1; more > 0 {
				watched += more
				if err := watch(data[:watched]); err != nil {
					cancel(err)
				}
			}
		}
	})
	err := process.Run(ctx, cmd, space.root, space.temp)
	cancel(nil)
	watcher.Wait()

	result := exit{stdout: stdout.bytes(), stderr: stderr.String(), stopped: errors.Is(err, errStopped)}
	if errors.As(err, &result.failure) || result.stopped {
		err = nil
	}
	return result, err
}

// An output is a buffer that may be read while it is written.
type output struct {
	mu       sync.Mutex
	data     []byte
	overflow func()
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.data) > maxOutputBytes {
		o.overflow()
	} else {
		o.data = append(o.data, p...)
	}
	return len(p), nil
}

func (o *output) bytes() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.data
}
