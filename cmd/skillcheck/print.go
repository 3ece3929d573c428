package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/term"

	"github.com/skillcheck/skillcheck/internal/report"
	"github.com/skillcheck/skillcheck/internal/report/gather"
	"github.com/skillcheck/skillcheck/internal/result"
)

// print masks a workflow's result, writes it to stdout and to each --output, and
// takes its verdict, unless the workflow failed. No result leaves in any other way.
func (a *app) print(doc result.Document, err error) error {
	if err != nil {
		return err
	}
	a.exitCode = doc.ExitCode(a.strict)
	if a.strict {
		result.MarkStrict(doc)
	}
	if a.config != nil {
		result.AddHelp(doc, a.config.Rule)
	}
	a.gate.MaskAll(doc)

	for _, o := range a.allOutputs() {
		if err := a.writeOutput(o, doc); err != nil {
			return err
		}
	}
	style := a.styleFor(a.format, doc)
	style.Color = takesEscapes() && os.Getenv("NO_COLOR") == ""
	a.printed = true
	// A reader that has seen enough changes no verdict.
	if err := report.Write(os.Stdout, a.format, doc, style); err != nil && !errors.Is(err, syscall.EPIPE) {
		return err
	}
	if a.format == "text" && sameFile(os.Stdout, os.Stderr) {
		return nil
	}
	return report.WriteFaults(a.stderr, doc) // Whoever sends the result elsewhere still learns why the exit code is 2.
}

func (a *app) style() report.Style {
	style := report.Style{Filter: a.filter, Strict: a.strict, Version: releaseVersion()}
	if a.config != nil {
		dir, _ := filepath.Rel(a.config.Project.Root, a.config.Project.Dir) // The one holds the other.
		style.Dir, style.Resolve = filepath.ToSlash(dir), a.linkResolver()
	}
	return style
}

// linkResolver returns a function for [report.Style.Resolve]. Where a link leads has not passed the gate yet.
func (a *app) linkResolver() func(path string) string {
	resolved := map[string]string{}
	return func(path string) string {
		if _, isKnown := resolved[path]; !isKnown {
			resolved[path] = a.gate.Mask(a.config.Project.WithoutLinks(path))
		}
		return resolved[path]
	}
}

// takesEscapes reports whether stdout is a terminal that obeys escape sequences.
func takesEscapes() bool { return term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb" }

func clearTerminal() {
	if takesEscapes() {
		fmt.Print("\x1b[H\x1b[2J")
	}
}

// outputStreams describes what stdout and stderr lead to.
func outputStreams() (streams []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			streams = append(streams, info)
		}
	}
	return streams
}

// styleFor adds, for a page, what it tells of the project. It takes no context, since an interrupted run has a page too.
func (a *app) styleFor(format string, doc result.Document) report.Style {
	style := a.style()
	if format == "html" && a.config != nil {
		style.Setting = gather.Setting(context.Background(), a.config.Project, report.FilesOf(doc))
		a.gate.MaskAll(style.Setting)
	}
	return style
}

func sameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
