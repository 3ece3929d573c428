package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// TestHelpHasExamples also holds that each flag in an example exists.
func TestHelpHasExamples(t *testing.T) {
	root := (&app{}).rootCommand()
	flags := regexp.MustCompile(` --([a-z-]+)`)
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			_, args, _ := strings.Cut(line, "skillcheck ")
			args, _, _ = strings.Cut(args, "'") // What is quoted belongs to another program.
			used, _, _ := root.Find(strings.Fields(args))
			for _, flag := range flags.FindAllStringSubmatch(args, -1) {
				if used.Flag(flag[1]) == nil {
					t.Errorf("%s has no flag --%s", used.CommandPath(), flag[1])
				}
			}
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(root)
}
