package provider

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// buildDir holds the conformance provider once it is built.
var buildDir string

// TestMain lets the test binary play a faulty provider or a host.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "play" {
		play(os.Args[2], os.Args[3:])
		return
	}
	defer func() { os.RemoveAll(buildDir) }()
	m.Run()
}

var buildConformance = sync.OnceValues(func() (program string, err error) {
	if buildDir, err = os.MkdirTemp("", "conformance"); err != nil {
		return "", err
	}
	program = filepath.Join(buildDir, "provider.exe")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "./testdata/conformance").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return program, nil
})

// conforming returns the spec of the program in CONFORMANCE_PROVIDER, which is how CI tries
// both scaffolds, or else that of the Go provider in testdata.
func conforming(t testing.TB) Spec {
	t.Helper()
	program := os.Getenv("CONFORMANCE_PROVIDER")
	if program == "" {
		var err error
		if program, err = buildConformance(); err != nil {
			t.Fatal(err)
		}
	}
	return Spec{Name: "acme", Command: []string{program}}
}

func playing(role string, args ...string) Spec {
	self, _ := os.Executable()
	return Spec{Name: "acme", Command: append([]string{self, "play", role}, args...)}
}

func start(t testing.TB, spec Spec) *Provider {
	t.Helper()
	p, err := Start(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func call(t testing.TB, p *Provider, name string, args ...any) any {
	t.Helper()
	result, err := p.Call(t.Context(), name, args)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantError requires an error that names the provider and holds each of the parts.
func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range append(parts, "provider acme: ") {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// BenchmarkStart measures the way from no process to the first answer.
func BenchmarkStart(b *testing.B) {
	spec := conforming(b)
	for b.Loop() {
		p := start(b, spec)
		call(b, p, "size", "")
		b.StopTimer()
		p.Close()
		b.StartTimer()
	}
}

func BenchmarkStartAndClose(b *testing.B) {
	spec := conforming(b)
	for b.Loop() {
		start(b, spec).Close()
	}
}

func BenchmarkCall(b *testing.B) {
	p := start(b, conforming(b))
	for b.Loop() {
		call(b, p, "size", "a short text")
	}
}

// BenchmarkCallWithASkill passes a skill with a body of 10 KB, and takes back an item.
func BenchmarkCallWithASkill(b *testing.B) {
	p, skill := start(b, conforming(b)), fullSkill()
	skill.Body = strings.Repeat("Read the file, then write a short summary of it.\n", 200)
	skill.Text += skill.Body
	for b.Loop() {
		call(b, p, "files", skill)
	}
}
