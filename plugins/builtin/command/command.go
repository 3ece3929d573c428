// Package command is the provider that has a script judge what an agent produced.
package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/process"
	"github.com/skillcheck/skillcheck/sdk"
)

// Provider returns the command provider.
func Provider() sdk.Provider {
	return sdk.Provider{Functions: []sdk.Function{
		sdk.Func("run", "Runs a shell command in the workspace, with the agent's answer on stdin, "+
			"and returns its exit status and the end of what it printed. "+
			"SKILLCHECK_TRACE names the trace as JSON, and SKILLCHECK_CASE_DIR the folder, which is also on PATH.",
			run, "line", "workspace", "folder", "trace", "seconds"),
	}}
}

type exit struct {
	Status int
	Output string
}

func run(ctx context.Context, line, workspace, folder string, trace *sdk.Trace, seconds int) (exit, error) {
	if workspace == "" {
		return exit{}, errors.New("the agent's files could not be laid out in a temporary folder")
	}
	scratch, err := os.MkdirTemp("", "skillcheck-command-")
	if err != nil {
		return exit{}, err
	}
	defer os.RemoveAll(scratch)
	traceFile := filepath.Join(scratch, "trace.json")
	data, err := json.Marshal(trace)
	if err == nil {
		err = os.WriteFile(traceFile, data, 0o600)
	}
	if err != nil {
		return exit{}, err
	}

	var printed process.Tail
	cmd := process.Shell(line)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = workspace, strings.NewReader(trace.Output), &printed, &printed
	cmd.Env = append(cmd.Environ(), "SKILLCHECK_TRACE="+traceFile, "SKILLCHECK_CASE_DIR="+folder,
		"PATH="+os.Getenv("PATH")+string(filepath.ListSeparator)+folder)
	late := fmt.Errorf("%s had not finished after %ds", line, seconds)
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(seconds)*time.Second, late)
	defer cancel()
	err = process.Run(ctx, cmd, scratch)
	failure, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case !failed:
		return exit{0, printed.String()}, err
	case slices.Contains([]int{126, 127, 9009}, failure.ExitCode()): // The shell could not start it, so it gave no verdict.
		return exit{}, fmt.Errorf("%s; it runs in the workspace, so find a script of the case through $SKILLCHECK_CASE_DIR",
			printed.String())
	}
	return exit{failure.ExitCode(), printed.String()}, nil
}
