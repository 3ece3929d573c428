package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// lay makes files in a new folder. Content that starts with "-> " makes a link.
func lay(t *testing.T, files map[string]string) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for name, content := range files {
		path := filepath.Join(top, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(content, "-> "); !ok {
			must(t, os.WriteFile(path, []byte(content), 0o644))
		} else if err := os.Symlink(filepath.FromSlash(target), path); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	return top
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, cwd string, named ...string) *Project {
	t.Helper()
	p, err := Open(cwd, named...)
	must(t, err)
	return p
}

func TestOpen(t *testing.T) {
	top := lay(t, map[string]string{"repo/.git/HEAD": "", "repo/a/b/f": "", "door": "-> repo/a"})
	p := open(t, filepath.Join(top, "door"))
	if p.Dir != filepath.Join(top, "repo", "a") || p.Root != filepath.Join(top, "repo") {
		t.Errorf("Dir = %s, Root = %s", p.Dir, p.Root)
	}
	if got := p.Display(p.Abs("b/../../x/技 能.md")); got != "../x/技 能.md" {
		t.Errorf("Display = %s", got)
	}
	if _, err := Open(filepath.Join(top, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing folder: %v", err)
	}
	if _, err := Open(filepath.Join(top, "repo/a/b/f")); !errors.Is(err, errNotFolder) {
		t.Errorf("a file: %v", err)
	}
}

func TestResolve(t *testing.T) {
	top := lay(t, map[string]string{
		"repo/.git/config": "", "repo/a/f": "", "repo-other/f": "", "secret": "", "named/f": "", "linked/f": "",
		"repo/in": "-> a", "repo/out": "-> ..", "repo/loop": "-> loop", "repo/dangling": "-> ../new",
		"repo/future": "-> a/new", "repo/config": "-> .git/config", "repo/door": "-> ../linked", "named/out": "-> ../secret",
	})
	p := open(t, filepath.Join(top, "repo"), "../named", "../report.json", "door")
	tests := []struct {
		path, want string
		err        error
	}{
		{path: ".", want: "repo"},
		{path: "in/f", want: "repo/a/f"},
		{path: "in/new/deep", want: "repo/a/new/deep"},
		{path: "future", want: "repo/a/new"},
		{path: "out/repo/a", want: "repo/a"},
		{path: "../named/f", want: "named/f"},
		{path: "../report.json", want: "report.json"},
		{path: "..", err: ErrOutside},
		{path: "../repo-other/f", err: ErrOutside},
		{path: filepath.Join(top, "secret"), err: ErrOutside},
		{path: "out/secret", err: ErrOutside},
		{path: "out/new/deep", err: ErrOutside},
		{path: "dangling", err: ErrOutside},
		{path: "dangling/deep", err: ErrOutside},
		{path: "../named/out", err: ErrOutside},
		{path: ".git/hooks/pre-commit", err: ErrOutside},
		{path: "config", err: ErrOutside},
		{path: "door/f", err: ErrReadOnly},
		{path: "loop/x", err: ErrLinkLoop},
	}
	for _, test := range tests {
		got, err := p.Resolve(test.path)
		if !errors.Is(err, test.err) || err == nil && got != filepath.Join(top, test.want) {
			t.Errorf("Resolve(%s) = %s, %v; want %s, %v", test.path, got, err, test.want, test.err)
		}
	}
	if _, err := p.ResolveRead("door/f"); err != nil {
		t.Errorf("a named link cannot be read: %v", err)
	}
}

func TestReadFile(t *testing.T) {
	top := lay(t, map[string]string{"p/a/bom.md": "\uFEFFx\r\ny", "p/big": "", "p/empty": "", "p/out": "-> ../secret", "secret": "x"})
	must(t, os.Truncate(filepath.Join(top, "p/big"), 50<<20))
	p := open(t, filepath.Join(top, "p"))
	for path, want := range map[string]string{"a/bom.md": "x\ny", "empty": ""} {
		if file, err := p.ReadFile(path); err != nil || file.Text != want || file.Path != path {
			t.Errorf("ReadFile(%s) = %+v, %v", path, file, err)
		}
	}
	tests := []struct {
		path    string
		cause   error
		message string
	}{
		{"a", ErrNotRegular, "a: is a folder, not a regular file"},
		{"big", ErrTooLarge, "big: is too large: 50.0 MiB, and the limit is 16 MiB"},
		{"out", ErrOutside, "out: leads outside the project"},
		{"missing", fs.ErrNotExist, "missing: "},
		{"empty/below", fs.ErrNotExist, "empty/below: "},
	}
	for _, test := range tests {
		if _, err := p.ReadFile(test.path); !errors.Is(err, test.cause) || !strings.HasPrefix(err.Error(), test.message) {
			t.Errorf("ReadFile(%s): %v, want %q", test.path, err, test.message)
		}
	}
}

func TestWriteFile(t *testing.T) {
	top := lay(t, map[string]string{"p/real": "old", "p/link": "-> real", "p/out": "-> ../escaped", "p/dir/f": ""})
	p := open(t, filepath.Join(top, "p"))
	for path, lands := range map[string]string{"new/deep/f": "new/deep/f", "link": "real"} {
		must(t, p.Write(t.Context(), Overwrite(path, []byte("new"))))
		if data, _ := os.ReadFile(p.Abs(lands)); string(data) != "new" {
			t.Errorf("after writing %s, %s holds %q", path, lands, data)
		}
	}
	for path, want := range map[string]error{"out": ErrOutside, "../escaped/f": ErrOutside, "dir": ErrNotRegular} {
		if err := p.Write(t.Context(), Overwrite(path, nil)); !errors.Is(err, want) {
			t.Errorf("WriteFile(%s) = %v, want %v", path, err, want)
		}
	}
	if _, err := os.Lstat(filepath.Join(top, "escaped")); err == nil {
		t.Error("a write left the project")
	}
	if entries, _ := os.ReadDir(p.Dir); len(entries) != 5 {
		t.Errorf("something was left behind: %v", entries)
	}
}
