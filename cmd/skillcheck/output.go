package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/report"
	"github.com/skillcheck/skillcheck/internal/result"
)

// reporting marks a command whose result has findings or cases, and so has every format.
func (a *app) reporting(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayVar(&a.outputs, "output", nil, "also write the result to a file, as `FORMAT=FILE` (repeatable)")
	cmd.Annotations = map[string]string{"formats": "all"}
	return cmd
}

// checkOutputs refuses, before any work is done, what could not be written after it.
func (a *app) checkOutputs(cmd *cobra.Command) error {
	if err := report.CheckFormat(a.format); err != nil {
		return err
	}
	if !report.Universal(a.format) && cmd.Annotations["formats"] != "all" {
		return fmt.Errorf("%s has no %s format, which shows findings and cases; use text or json", cmd.CommandPath(), a.format)
	}
	taken := map[string]bool{}
	for _, output := range a.outputs {
		if err := a.checkOutput(output, taken); err != nil {
			return fmt.Errorf("--output %s: %w", output, err)
		}
	}
	return nil
}

func (a *app) checkOutput(output string, taken map[string]bool) error {
	format, file, _ := strings.Cut(output, "=")
	if file == "" {
		return errors.New("want FORMAT=FILE, as in sarif=results.sarif")
	}
	if err := report.CheckFormat(format); err != nil {
		return err
	}
	p, err := project.Open(a.cwd, file)
	if err != nil {
		return err
	}
	target, err := p.Resolve(file)
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", file)
	}
	if taken[target] {
		return fmt.Errorf("another output goes to %s", file)
	}
	taken[target] = true
	return nil
}

// print writes a workflow's result to stdout and to each --output, and takes its
// verdict, unless the workflow failed.
func (a *app) print(doc result.Document, err error) error {
	if err != nil {
		return err
	}
	a.exitCode = doc.ExitCode(a.strict)
	style := report.Style{Strict: a.strict, Version: releaseVersion()}
	if a.config != nil {
		result.AddHelp(doc, a.config.Rule)
		dir, _ := filepath.Rel(a.config.Project.Root, a.config.Project.Dir) // The one holds the other.
		style.Dir = filepath.ToSlash(dir)
	}
	for _, output := range a.outputs {
		if err := a.writeOutput(output, doc, style); err != nil {
			return err
		}
	}
	style.Color = term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	// A reader that has seen enough changes no verdict.
	if err := report.Write(os.Stdout, a.format, doc, style); err != nil && !errors.Is(err, syscall.EPIPE) {
		return err
	}
	if a.format == "text" && sameFile(os.Stdout, os.Stderr) {
		return nil
	}
	return report.WriteFaults(os.Stderr, doc) // Whoever sends the result elsewhere still learns why the exit code is 2.
}

func sameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (a *app) writeOutput(output string, doc result.Document, style report.Style) error {
	format, file, _ := strings.Cut(output, "=")
	var content bytes.Buffer
	if err := report.Write(&content, format, doc, style); err != nil {
		return err
	}
	p, err := project.Open(a.cwd, file)
	if err != nil {
		return err
	}
	return p.WriteFile(file, content.Bytes())
}
