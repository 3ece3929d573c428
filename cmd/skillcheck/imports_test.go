package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/skillcheck/skillcheck/"

// engineLeaves are all that the engine may build on. None of them knows of
// skills, agents, models or output formats.
var engineLeaves = []string{
	"sdk", "rulepacks", "internal/expression", "internal/glob", "internal/pack", "internal/plainjson", "internal/process", "internal/protocol",
	"internal/provider", "internal/redact", "internal/search", "internal/source", "internal/tokens", "internal/tomltree",
}

// TestImportsRunOneWay holds the layers of docs/architecture.md.
func TestImportsRunOneWay(t *testing.T) {
	imports := importGraph(t)
	var reaches func(from string, seen []string) []string
	reaches = func(from string, seen []string) []string {
		for _, to := range imports[from] {
			if !slices.Contains(seen, to) {
				seen = reaches(to, append(seen, to))
			}
		}
		return seen
	}
	if !slices.Contains(reaches("cmd/skillcheck", nil), "sdk") {
		t.Fatal("the import graph is incomplete")
	}
	for from := range imports {
		for _, to := range reaches(from, nil) {
			switch {
			case from == "sdk" && to != "internal/protocol",
				from == "engine" && !slices.Contains(engineLeaves, to),
				strings.HasPrefix(from, "plugins/") && to == "engine",
				strings.HasPrefix(from, "internal/") && to == "internal/report":
				t.Errorf("%s depends on %s", from, to)
			}
		}
	}
}

func importGraph(t *testing.T) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	err := filepath.WalkDir(repository, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "testdata" || name == ".git" {
			return fs.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil {
			from := strings.TrimPrefix(filepath.ToSlash(dir), repository+"/")
			for _, path := range pkg.Imports {
				if to, own := strings.CutPrefix(path, module); own {
					imports[from] = append(imports[from], to)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}
