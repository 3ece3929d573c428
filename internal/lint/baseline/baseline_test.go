package baseline

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func FuzzRead(f *testing.F) {
	f.Add(`{"version": 1, "accepted": [{"rule": "a/b", "path": "../x/SKILL.md", "fingerprint": "1"}]}`)
	f.Add("\ufeff{\r\n<<<<<<< HEAD\r\n")
	p, err := project.Open(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(p.Dir, FileName), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(p, filepath.Join(p.Dir, FileName)); err != nil {
			if _, located := errors.AsType[*source.Error](err); !located {
				t.Errorf("the error has no position: %v", err)
			}
		}
	})
}
