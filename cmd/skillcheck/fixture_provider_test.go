package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/skillcheck/skillcheck/sdk"
)

// serveFixture is the provider that scripts find on PATH. An argument is printed before the handshake.
func serveFixture() {
	if len(os.Args) > 1 {
		fmt.Println(os.Args[1])
	}
	var settings struct{ Greeting, Log, Token string }
	type heading struct {
		Text string
		Line int
	}
	sdk.Serve(sdk.Provider{
		Settings: &settings,
		Env:      []string{"FIXTURE_*"},
		Setup: func(context.Context) error {
			if settings.Log == "" {
				return nil
			}
			earlier, _ := os.ReadFile(settings.Log)
			return os.WriteFile(settings.Log, append(earlier, "started\n"...), 0o644)
		},
		Functions: []sdk.Function{
			sdk.Func("greeting", "The greeting.", func() string { return settings.Greeting }),
			sdk.Func("token", "The token.", func() string { return settings.Token }),
			sdk.Func("list", "The files in a folder.", func(dir string) ([]string, error) { return fs.Glob(os.DirFS(dir), "*.txt") }, "dir"),
			sdk.Func("read", "A file.", readText, "path"),
			sdk.Func("dir", "A skill's folder.", func(s *sdk.Skill) string { return s.Dir }, "skill"),
			sdk.Func("getenv", "A variable.", os.Getenv, "name"),
			sdk.Func("about", "A skill in brief.", func(s *sdk.Skill) string {
				return fmt.Sprintf("%s %v %v %q", s.Name, s.Frontmatter["metadata"], s.Files, s.Body)
			}, "skill"),
			sdk.Func("count", "The number of skills.", func(skills []*sdk.Skill) int { return len(skills) }, "skills"),
			sdk.Func("last", "The last heading.", func(all []heading) []heading { return all[len(all)-1:] }, "headings"),
			sdk.Func("keep", "The items.", func(items []sdk.Item) []sdk.Item { return items }, "items"),
			sdk.Func("beyond", "An item in each file.", beyond, "repo", "plugin", "file"),
			sdk.Func("notes", "The notes on the disk.", notes, "skill"),
			sdk.Func("misbehave", "Fails as it is told.", misbehave, "way"),
		},
	})
}

func beyond(repo sdk.Repo, plugin *sdk.Plugin, file sdk.File) []sdk.Item {
	below, _ := filepath.Rel(repo.Absolute, plugin.Absolute)
	items := []sdk.Item{{Path: file.Name, Line: 2, Text: filepath.ToSlash(below) + " is " + plugin.Dir}}
	for _, manifest := range plugin.Manifests {
		items = append(items, sdk.Item{Path: manifest.Name, Line: 1, Text: plugin.Name})
	}
	return items
}

func readText(path string) (string, error) {
	content, err := os.ReadFile(path)
	return string(content), err
}

// notes forgets to make the paths relative.
func notes(s *sdk.Skill) (items []sdk.Item) {
	paths, _ := filepath.Glob(filepath.Join(s.Dir, "*.txt"))
	for _, path := range paths {
		items = append(items, sdk.Item{Path: path})
	}
	return items
}

func misbehave(way string) (*struct{ Fine bool }, error) {
	if way == "refuse" {
		return nil, errors.New("no thanks")
	}
	fmt.Fprintln(os.Stderr, "about to", way)
	switch way {
	case "panic":
		panic("out of cheese")
	case "exit":
		os.Exit(3)
	case "hang":
		select {}
	case "lie":
		return nil, nil
	}
	return &struct{ Fine bool }{true}, nil
}
