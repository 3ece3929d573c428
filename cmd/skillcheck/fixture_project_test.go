package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// memoSkill is a SKILL.md with which no rule finds fault.
const memoSkill = "---\nname: memo\ndescription: Writes a memo. Use when the user asks for a memo.\n---\nWrite it.\n"

// A sandbox is a project in which the real command runs, for the tests whose input is generated.
type sandbox struct {
	t   *testing.T
	dir string
	env []string
}

// newSandbox writes files into a folder whose name has a space and Chinese in it.
func newSandbox(t *testing.T, files map[string]string) *sandbox {
	s := &sandbox{t: t, dir: filepath.Join(t.TempDir(), "我的 skills")}
	for name, text := range files {
		s.write(name, text)
	}
	return s
}

func (s *sandbox) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *sandbox) write(name, text string) {
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.must(os.WriteFile(path, []byte(text), 0o600))
}

// files returns the content of every file by its name.
func (s *sandbox) files() map[string]string {
	files := map[string]string{}
	s.must(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(s.dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

// command returns a program of [TestMain], or any other, set to run in the project.
func (s *sandbox) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	return cmd
}

// run runs skillcheck and returns its exit code, and its stdout followed by its stderr.
func (s *sandbox) run(args ...string) (int, string) {
	s.t.Helper()
	var stdout, stderr strings.Builder
	cmd := s.command("skillcheck", args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), stdout.String() + stderr.String()
}

// exits is run for a command that has to end with a certain code.
func (s *sandbox) exits(want int, args ...string) string {
	s.t.Helper()
	code, output := s.run(args...)
	if code != want {
		s.t.Fatalf("skillcheck %s: exit code %d, want %d\n%.3000s", strings.Join(args, " "), code, want, output)
	}
	return output
}
