package world

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/sys/process"
	"github.com/skillcheck/skillcheck/internal/text/shell"
)

// Author is who commits in a workspace that has a setup, so that git needs none of the user's settings.
var Author = cli.Env{
	"GIT_AUTHOR_NAME": "skillcheck", "GIT_AUTHOR_EMAIL": "skillcheck@localhost",
	"GIT_COMMITTER_NAME": "skillcheck", "GIT_COMMITTER_EMAIL": "skillcheck@localhost",
}

// setupTime is the date of a setup's commits. With it, their hashes are the same in every run.
const setupTime = "2025-01-01T12:00:00Z"

// RunSetup runs the steps in a workspace, and stops at the first that fails. They get the real programs, not the stand-ins.
func (w World) RunSetup(ctx context.Context, workspace string, base []string) error {
	env := cli.NewEnv(base)
	env.Set(Author)
	env.Set(cli.Env{
		"GIT_AUTHOR_DATE": setupTime, "GIT_COMMITTER_DATE": setupTime, "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_CEILING_DIRECTORIES": filepath.Dir(workspace), // A step must not reach a repository around the temporary folder.
	})
	env.Set(w.Env)
	for _, step := range w.Setup {
		var output process.Tail
		cmd := process.Shell(stoppingAtFailure(step.Line))
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = workspace, env.List(), &output, &output
		if err := process.Run(ctx, cmd); err != nil {
			return fmt.Errorf("%s: the setup failed: %w%s", step.Place, err, strings.TrimSuffix(": "+output.String(), ": "))
		}
	}
	return nil
}

// stoppingAtFailure lets a step of several lines fail with the first that does.
func stoppingAtFailure(step string) string {
	if runtime.GOOS == "windows" || !strings.Contains(strings.TrimSpace(step), "\n") {
		return step
	}
	return shell.StoppingAtFailure(step)
}
