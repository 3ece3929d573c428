package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/report"
)

// BenchmarkOffline checks 1,000 copies of the example's case, with 7 assertions each,
// from loading the packs to printing the JSON.
func BenchmarkOffline(b *testing.B) {
	const total = 1000
	dir := b.TempDir()
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	must(os.CopyFS(filepath.Join(dir, "sales-report"), os.DirFS(filepath.Join(repository, "examples/recorded/sales-report"))))
	tests := filepath.Join(dir, "sales-report", "__tests__")
	text, err := os.ReadFile(filepath.Join(tests, "totals.yaml"))
	must(err)
	for i := range total - 2 {
		name := fmt.Sprint("copy-", i)
		must(os.WriteFile(filepath.Join(tests, name+".yaml"), []byte(strings.Replace(string(text), "name: totals", "name: "+name, 1)), 0o600))
		must(os.CopyFS(filepath.Join(tests, "recordings", name), os.DirFS(filepath.Join(tests, "recordings", "totals"))))
	}
	for b.Loop() {
		a := &app{cwd: dir}
		cfg, err := a.open()
		must(err)
		doc, err := runner.Run(b.Context(), cfg, runner.Options{Mode: runner.Offline})
		must(err)
		must(report.Write(io.Discard, "json", doc, report.Style{}))
		a.close()
		if doc.Summary.Passed != total {
			b.Fatalf("%+v", doc.Summary)
		}
		must(os.RemoveAll(filepath.Join(dir, ".forge")))
	}
}
