package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/report"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/shell"
)

// The patterns for how a result starts, in the formats in which that tells it from other files.
const (
	jsonStart  = `^\{\s*"version": \d+,\s*"command": `
	otherStart = `^\{\s*"\$schema": "[^"]*sarif|^<\?xml.*\s<testsuites name="skillcheck"|^### \S+ skillcheck |` +
		`^<!doctype html>\s(?:.*\s){2}<meta http-equiv="Content-Security-Policy" content="default-src 'none'`
	startSize = 512
)

// textSign is the pattern for what a result in plain text holds somewhere.
const textSign = `(?m)\d (?:skill|case|prompt)s?\b|^Tests: |^::(?:error|warning|notice)|^skillcheck: `

// checkReplaceable returns an error if an output would take the place of something that skillcheck reads.
// Any other file that is no result is kept under another name.
// The inputs are the command's other arguments, of which some may be files.
func (a *app) checkReplaceable(o output, inputs []string) error {
	info, err := a.stat(o.file)
	if err != nil {
		return nil // There is nothing to lose.
	}
	isSameFile := func(input string) bool {
		other, err := a.stat(input)
		return err == nil && os.SameFile(info, other)
	}
	if slices.ContainsFunc(inputs, isSameFile) {
		return wouldReplace(o, "which the command is to read")
	}
	p, err := project.Open(a.cwd, o.file)
	if err != nil {
		return err
	}
	target, err := p.RealPath(o.file)
	if err != nil {
		return err
	}
	start := p.Peek(target, startSize)
	isJSON := regexp.MustCompile(jsonStart).Match(start)
	isTracked := discover.NewCheckout(p).Tracks(target)
	hasSummary := o.isPlain() && regexp.MustCompile(textSign).Match(p.Peek(target, project.MaxFileSize))
	switch {
	case isJSON && o.format != "json" && report.CheckFormat(o.format) == nil && filepath.Ext(o.file) == ".json":
		return wouldReplace(o, "which is a result in JSON")
	case info.Size() == 0, isJSON, regexp.MustCompile(otherStart).Match(start):
		return nil
	case o.isLog() && hasSummary:
		return nil
	case isSettingOrRecord(p, target):
		return wouldReplace(o, "which holds settings, cases or records")
	case liesInSkill(p, target):
		return wouldReplace(o, "which belongs to a skill")
	case mayBePart(p, target):
		return wouldReplace(o, "which a host may read")
	case isTracked, shell.IsScript(target, start), !hasSummary && !o.isNamedForItsFormat():
		return wouldReplace(o, "which is no result, but a file of the project")
	case hasSummary:
		return nil
	}
	return a.keepAside(o, p.Peek(target, info.Size()))
}

// keepAside saves the content of a file that is no result, and that git could not bring back.
func (a *app) keepAside(o output, content []byte) error {
	aside := output{format: o.format, file: o.file + "~"}
	err := a.write(aside, project.Create(aside.file, content))
	for number := 2; errors.Is(err, fs.ErrExist); number++ {
		aside.file = fmt.Sprintf("%s~%d", o.file, number)
		err = a.write(aside, project.Create(aside.file, content))
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "skillcheck: %s held no result, and is kept as %s\n", o.file, aside.file)
	return nil
}

func wouldReplace(o output, what string) error {
	return fmt.Errorf("it would replace %s, %s; name another file for the result", o.file, what)
}

// extensions holds those that a result has in each format.
var extensions = map[string][]string{
	"text": {".txt", ".text", ".log", ".out"}, "github": {".txt", ".text", ".log", ".out"},
	"json": {".json"}, "sarif": {".sarif", ".json"}, "junit": {".xml"}, "markdown": {".md", ".markdown"}, "html": {".html", ".htm"},
}

// isNamedForItsFormat reports whether an output's file has the name of such a result, or one that tells nothing.
func (o output) isNamedForItsFormat() bool {
	name := strings.ToLower(filepath.Base(o.file))
	extension := filepath.Ext(name)
	isTemporary := strings.HasPrefix(name, "tmp.") || extension == ".tmp"
	fits := extension == "" || isTemporary || slices.Contains(extensions[o.format], extension)
	return fits && !strings.HasPrefix(name, "readme") && name != "package.json"
}

// isPlain reports whether an output is plain text. Such a result has no telling start.
func (o output) isPlain() bool { return o.format == "text" || o.format == "github" }

// isLog reports whether an output is plain text under a name for that.
func (o output) isLog() bool {
	return o.isPlain() && slices.Contains(extensions[o.format], filepath.Ext(o.file))
}

func isSettingOrRecord(p *project.Project, file string) bool {
	name := strings.ToLower(filepath.Base(file))
	if name == lockfile.FileName || name == baseline.FileName || filepath.Ext(name) == ".toml" || cases.IsYAML(name) {
		return true
	}
	isOurs := func(folder string) bool {
		return slices.Contains([]string{".forge", ".skillcheck", cases.TestsFolder, "fixtures"}, folder)
	}
	return slices.ContainsFunc(strings.Split(p.Display(file), "/"), isOurs)
}

// mayBePart reports whether a file, or a folder of the project above it, has a name under which hosts look for parts.
func mayBePart(p *project.Project, file string) bool {
	steps := []string{filepath.Base(file)}
	if project.Within(p.Root, file) {
		steps = strings.Split(project.Below(p.Root, file), "/")
	}
	return slices.ContainsFunc(steps, agent.IsPartName)
}

// liesInSkill looks no further up than the root of the file's repository.
func liesInSkill(p *project.Project, file string) bool {
	for dir := range project.Upward(filepath.Dir(file)) {
		if discover.HasSkillFile(p, dir) {
			return true
		}
		if p.IsGitRoot(dir) {
			break
		}
	}
	return false
}

// inputsOf returns a command's arguments, and the values of the flags that may name a file to read.
func inputsOf(cmd *cobra.Command, args []string) []string {
	inputs := slices.Clone(args)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"output", "format", "cwd", "html"}, flag.Name) {
			return
		}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			inputs = append(inputs, list.GetSlice()...)
		} else {
			inputs = append(inputs, flag.Value.String())
		}
	})
	return inputs
}
