package recording

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// FuzzRead takes one text for both the head of a recording and its trace.
func FuzzRead(f *testing.F) {
	f.Add(`{"version": 1, "agent": "qwen", "inputs": {"prompt": "1", "files": {"s/a": "2"}, "seen": ["s/a"]},
		"files": [{"name": "a/b.md", "size": 2, "lines": ["x", ""]}, {"name": "../c", "binary": true}],
		"events": [{"type": "tool_call", "tool": "read", "input": {"a": 1}}], "metrics": {"tokens": null}}`)
	f.Add("\ufeff{\r\n<<<<<<< HEAD\r\n")
	p, err := project.Open(f.TempDir())
	if err == nil {
		err = os.Mkdir(filepath.Join(p.Dir, "qwen"), 0o700)
	}
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{headFile, traceFile} {
			if err := os.WriteFile(filepath.Join(p.Dir, "qwen", name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		all, err := List(p, ".")
		for _, r := range all {
			r.Inputs.Changes(Fingerprint{}, true)
			view := &View{Files: r.Files}
			for _, name := range r.Files.Paths() {
				_, _ = view.Read(name) // It must not panic.
			}
			trace, traceErr := r.Trace(p)
			if err = traceErr; err == nil && NewExhibit(trace, r.Files).Digest() == "" {
				t.Error("the run has no digest")
			}
		}
		if _, located := errors.AsType[*source.Error](err); err != nil && !located {
			t.Errorf("the error has no position: %v", err)
		}
	})
}
