package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/report"
	"github.com/skillcheck/skillcheck/internal/setup"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An app is one run of the program: the flags that all commands share, and the verdict.
type app struct {
	cwd, format      string
	page             string
	packs, plugins   []string
	allowEnv, waived []string
	outputs          []string
	strict, trust    bool
	filter           report.Filter
	judgeModel       string
	judgeTimeout     time.Duration

	// args are the arguments as they were given, and files is where the project is read from, or nil for the disk.
	args  []string
	files project.FileSystem

	// declared holds the traits of each command that has any.
	declared map[*cobra.Command]traits
	// command and ctx are the traits and the context of the command that is running.
	command traits
	ctx     context.Context
	// gate masks all that the run prints or stores, and stderr writes through it.
	gate   *redact.Gate
	stderr io.Writer
	// printed is whether a result has gone to stdout.
	printed bool

	config   *config.Config
	exitCode int
}

// begin refuses flags that could not take effect, before any work is done.
func (a *app) begin(cmd *cobra.Command, args []string) error {
	a.command = a.declared[cmd]
	a.ctx = cmd.Context()
	a.judgeTimeout = modelTimeout(cmd)
	if err := a.prepareOutputs(cmd, args); err != nil {
		return err
	}
	if err := a.prepareFilter(cmd); err != nil {
		return err
	}
	if command := cmd.Flags().Lookup("agent-command"); command != nil && command.Changed {
		a.gate.Notice(command.Value.String())
	}
	return a.command.checkFlags(cmd)
}

func newApp() *app {
	gate := redact.NewGate(os.Environ())
	return &app{gate: gate, stderr: gate.Writer(os.Stderr)}
}

// open returns the project and its policies. Each path that the user named, as
// an argument or in a flag, has to be given, so that it counts as part of the project.
// An empty one is a flag that was left out.
func (a *app) open(named ...string) (*config.Config, error) {
	providers, err := parsePlugins(a.plugins)
	if err != nil {
		return nil, err
	}
	a.config, err = setup.Open(setup.Options{
		Files: a.files, Cwd: a.cwd, Named: named, Version: releaseVersion(), Gate: a.gate,
		Packs: a.packs, Waived: a.waived, Base: a.command.base, LintOnly: a.command.lintOnly, Inspects: a.command.inspects,
		Trust:     a.isTrusted(),
		Providers: providers, AllowEnv: a.allowEnv, JudgeModel: a.judgeModel, JudgeTimeout: a.judgeTimeout,
	})
	if err == nil && !a.command.showsStoredResults {
		err = a.checkRuleFilter(nil)
	}
	if err != nil || a.command.takesAnyProvider {
		return a.config, err
	}
	return a.config, a.config.CheckProviderFlags(a.ctx)
}

func (a *app) isTrusted() bool { return a.trust || os.Getenv("SKILLCHECK_TRUST") == "1" }

// parsePlugins returns the program that the values of --plugin name for each provider.
func parsePlugins(values []string) (map[string]string, error) {
	programs := map[string]string{}
	for _, value := range values {
		name, path, _ := strings.Cut(value, "=")
		if name == "" || path == "" {
			return nil, fmt.Errorf("--plugin %s: want NAME=PATH", value)
		}
		programs[name] = path
	}
	return programs, nil
}

// close ends the providers, and tells of configurations that the user may not have thought of.
func (a *app) close() {
	if a.config == nil {
		return
	}
	a.config.Close()
	for _, notice := range a.config.Project.EncodingNotices() {
		fmt.Fprintln(a.stderr, "skillcheck: notice:", source.Printable(notice))
	}
	if a.command.printsNotices && a.format == "text" {
		return
	}
	for _, notice := range a.config.Notices() {
		fmt.Fprintln(a.stderr, "skillcheck: notice:", source.Printable(notice))
	}
	if others := a.config.Unobvious(); len(others) > 0 && a.command.namesConfigs {
		fmt.Fprintln(a.stderr, "skillcheck: configured by", source.Printable(strings.Join(others, ", ")))
	}
}
