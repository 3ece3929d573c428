package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// traceMemory is the heap size near which the collector works harder. It is no limit on the input.
const traceMemory = 240 << 20

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace FILE",
		Short: "Show an agent's transcript as a timeline, or normalize it to JSON",
		Long: `Read a saved session or a headless stream of Claude Code, Codex, Copilot CLI,
Gemini CLI, OpenCode or Qwen Code. The format is recognized from the content.
With - as FILE, read standard input. Secrets are masked.`,
		Example: `  skillcheck trace session.jsonl
  opencode export ses_123 | skillcheck trace - --format json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("trace takes one transcript file, or - for standard input")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := a.policyHere(); err != nil { // Its packs may know further secrets.
				return err
			}
			debug.SetMemoryLimit(min(traceMemory, debug.SetMemoryLimit(-1)))
			read := func() (*result.Trace, error) { return a.readTrace(args[0]) }
			return a.print(parallel.Await(cmd.Context(), read)) // Standard input may never end.
		},
	}
	a.declare(cmd, traits{lintOnly: true, unused: []string{"plugin", "allow-env", "trust"}})
	return cmd
}

// readTrace reads the transcript that the user named, and prints its warnings.
func (a *app) readTrace(path string) (doc *result.Trace, err error) {
	doc = &result.Trace{}
	if path == "-" {
		doc.Trace, doc.Warnings, err = agent.ParseTrace("standard input", os.Stdin)
	} else {
		doc.Trace, doc.Warnings, err = agent.ReadTrace(a.fromCwd(path))
	}
	if doc.Trace != nil {
		a.gate.Notice(transcript.Texts(doc.Trace)...)
	}
	for _, warning := range doc.Warnings {
		fmt.Fprintln(a.stderr, "skillcheck: warning:", source.Printable(warning))
	}
	return doc, err
}
