package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/plugins/builtin"
)

// An app is one run of the program: the flags that all commands share, and the verdict.
type app struct {
	cwd, format    string
	page           string
	packs, plugins []string
	allowEnv       []string
	outputs        []string
	strict, trust  bool
	judgeModel     string

	// lintOnly is set by a command that evaluates only rules on skills and catalogs.
	lintOnly bool
	// base names the packs that the command needs beside the usual ones. It is set before open.
	base []string

	// name and ctx are those of the command that is running.
	name string
	ctx  context.Context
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
	a.name, a.ctx = nameOf(cmd), cmd.Context()
	if err := a.prepareOutputs(cmd, args); err != nil {
		return err
	}
	return checkFlagsServe(cmd, args)
}

func newApp() *app {
	gate := redact.NewGate(os.Environ())
	return &app{gate: gate, stderr: gate.Writer(os.Stderr)}
}

// open returns the project and its policies. Each path that the user named, as
// an argument or in a flag, has to be given, so that it counts as part of the project.
// An empty one is a flag that was left out.
func (a *app) open(named ...string) (*config.Config, error) {
	providers, err := a.providers()
	if err != nil {
		return nil, err
	}
	a.config, err = config.Open(config.Options{
		Cwd: a.cwd, Named: slices.DeleteFunc(slices.Clone(named), func(path string) bool { return path == "" }),
		Packs: a.packs, Providers: providers, Scopes: scopes(), Version: releaseVersion(), Gate: a.gate,
		LintOnly: a.lintOnly, Base: a.base, JudgeModel: a.judgeModel, Inspects: slices.Contains(inspecting, a.name),
	})
	if err != nil || slices.Contains(takeAnyProvider, a.name) {
		return a.config, err
	}
	return a.config, a.config.CheckProviderFlags(a.ctx)
}

func (a *app) providers() (engine.Providers, error) {
	providers := engine.Providers{
		Paths: map[string]string{}, Builtin: map[string]engine.BuiltinProvider{}, Grants: a.grants(),
		AllowEnv: a.allowEnv, Trust: a.trust || os.Getenv("SKILLCHECK_TRUST") == "1",
	}
	for _, p := range builtin.All() {
		providers.Builtin[p.Name] = engine.BuiltinProvider{Command: builtin.Command(p.Name), Inert: p.Inert}
	}
	for _, plugin := range a.plugins {
		name, path, _ := strings.Cut(plugin, "=")
		if name == "" || path == "" {
			return providers, fmt.Errorf("--plugin %s: want NAME=PATH", plugin)
		}
		providers.Paths[name] = path
	}
	return providers, nil
}

// close ends the providers, and tells of configurations that the user may not have thought of.
func (a *app) close() {
	if a.config == nil {
		return
	}
	a.config.Close()
	if a.name == "lint" && a.format == "text" {
		return // Its summary has said it.
	}
	for _, notice := range a.config.Notices() {
		fmt.Fprintln(a.stderr, "skillcheck: notice:", source.Printable(notice))
	}
	if others := a.config.Unobvious(); len(others) > 0 && slices.Contains(namingConfigs, a.name) {
		fmt.Fprintln(a.stderr, "skillcheck: configured by", source.Printable(strings.Join(others, ", ")))
	}
}
