package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/skillcheck/skillcheck/internal/packs/docgen"
	"github.com/skillcheck/skillcheck/internal/setup"
)

func TestReferenceIsCurrent(t *testing.T) {
	policy := policyOf(t, &app{})
	facts, err := docgen.Facts(repository, setup.Scopes())
	if err != nil {
		t.Error(err)
	}
	for name, want := range map[string]string{"facts.md": facts, "rules.md": docgen.Rules(policy)} {
		path := filepath.Join(repository, "docs", "reference", name)
		if os.Getenv("UPDATE") == "1" {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("run UPDATE=1 go test ./cmd/skillcheck -run Reference (%v)\n%s", err, diff.Diff(name, got, "source", []byte(want)))
		}
	}
}
