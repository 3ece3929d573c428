package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkLongHistory times whole processes on a history of 10,000 snapshots.
func BenchmarkLongHistory(b *testing.B) {
	dir := b.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(repository, "examples", "skills"))); err != nil {
		b.Fatal(err)
	}
	command := func(b *testing.B, name string, wantCode int) {
		cmd := exec.CommandContext(b.Context(), "skillcheck", name, "weekly-report", "--cwd", dir)
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != wantCode {
			b.Fatalf("%s: %v\n%s", name, cmd.ProcessState, output)
		}
	}
	command(b, "run", 1)
	path := filepath.Join(dir, ".forge", "skills", "weekly-report", "eval", "run-history.json")
	one, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	snapshot := bytes.Trim(one, "[]\n")
	long := bytes.Join([][]byte{[]byte("["), bytes.Repeat(append(bytes.Clone(snapshot), ",\n"...), 9999), snapshot, []byte("]")}, nil)
	if err := os.WriteFile(path, long, 0o644); err != nil {
		b.Fatal(err)
	}
	for name, wantCode := range map[string]int{"run": 1, "compare": 0} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				command(b, name, wantCode)
			}
			b.ReportMetric(float64(len(long))/1e6, "MB")
		})
	}
}
