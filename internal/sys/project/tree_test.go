package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func sampleTree(t *testing.T) (*Project, *Tree) {
	top := lay(t, map[string]string{
		"p/s/SKILL.md": "skill", "p/s/ref/b.md": "b\x00", "p/s/ref/a.md": "a", "p/s/.env": "", "p/s/logo.png": "\x89PNG\r\n\x00\x00",
		"p/s/wide.txt": "\xff\xfeh\x00i\x00", "p/s/node_modules/x.md": "", "p/s/in.md": "-> ../LICENSE", "p/s/out.md": "-> ../../secret",
		"p/LICENSE": "terms", "secret": "x", "p/door": "-> ../far", "far/SKILL.md": "far",
	})
	p := open(t, filepath.Join(top, "p"))
	return p, p.Tree("s")
}

func TestGlob(t *testing.T) {
	_, tree := sampleTree(t)
	for pattern, want := range map[string]string{
		"**/*":           ".env SKILL.md in.md logo.png ref/a.md ref/b.md wide.txt",
		"**/*.md":        "SKILL.md in.md ref/a.md ref/b.md",
		"./*.md":         "SKILL.md in.md",
		"**/*.{png,txt}": "logo.png wide.txt",
		"ref/a.md":       "ref/a.md",
		"ref":            "",
		"out.md":         "",
		"*/**":           "ref/a.md ref/b.md",
		"{*/**,.env}":    ".env ref/a.md ref/b.md",
		"*/":             "ref",
		"SKILL.md/":      "",
		"../s*/":         "../s",
		"../LIC*":        "../LICENSE",
	} {
		if got, err := tree.Glob(pattern); err != nil || strings.Join(got, " ") != want {
			t.Errorf("Glob(%s) = %q, %v; want %s", pattern, got, err, want)
		}
	}
	for _, pattern := range []string{"../../*", "../../secret", "/etc/*", "../door/*"} {
		if got, err := tree.Glob(pattern); !errors.Is(err, ErrOutside) {
			t.Errorf("Glob(%s) = %q, %v", pattern, got, err)
		}
	}
	if _, err := tree.Glob("[a"); err == nil {
		t.Error("a broken glob was accepted")
	}
}

func TestSize(t *testing.T) {
	_, tree := sampleTree(t)
	tests := []struct {
		name string
		size int64
		err  error
	}{
		{"SKILL.md", 5, nil}, {"ref/", 0, nil}, {"../LICENSE", 5, nil}, {"in.md", 5, nil},
		{"missing", 0, fs.ErrNotExist}, {"SKILL.md/x", 0, fs.ErrNotExist}, {"SKILL.md/", 0, fs.ErrNotExist},
		{"out.md", 0, ErrOutside}, {"../../secret", 0, ErrOutside},
	}
	for _, test := range tests {
		if size, err := tree.Size(test.name); size != test.size || !errors.Is(err, test.err) {
			t.Errorf("Size(%s) = %d, %v", test.name, size, err)
		}
	}
}

func TestRead(t *testing.T) {
	p, tree := sampleTree(t)
	must(t, os.Truncate(p.Abs("s/logo.png"), 2*MaxFileSize))
	if file, err := tree.Read("logo.png"); file != nil || err != nil {
		t.Errorf("a large binary file gives %v, %v", file, err)
	}
	for name, want := range map[string]string{"wide.txt": "hi", "ref/b.md": "b\x00", "in.md": "terms"} {
		if file, err := tree.Read(name); err != nil || file.Text != want || file.Path != "s/"+name {
			t.Errorf("Read(%s) = %+v, %v", name, file, err)
		}
	}
	if _, err := tree.Read("out.md"); !errors.Is(err, ErrOutside) {
		t.Errorf("Read(out.md): %v", err)
	}
	if got := tree.LinksOut(); len(got) != 1 || got[0] != "out.md" {
		t.Errorf("LinksOut = %q", got)
	}

	first, _ := tree.Read("SKILL.md")
	must(t, p.Write(t.Context(), Overwrite("s/SKILL.md", []byte("changed"))))
	if again, _ := tree.Read("./SKILL.md"); again != first {
		t.Error("the file was read twice")
	}
	tree.Release()
	if fresh, _ := tree.Read("SKILL.md"); fresh.Text != "changed" {
		t.Errorf("after Release the text is %q", fresh.Text)
	}
}

func TestLinkedSkillIsItsOwnReadOnlyRoot(t *testing.T) {
	p, _ := sampleTree(t)
	if names := p.Tree("door").Names(); len(names) > 0 {
		t.Errorf("a folder outside the project lists %q", names)
	}
	tree := p.WalkedTree(p.Abs("door"), Listing{Real: p.Abs("../far"), Files: []string{"SKILL.md"}})
	if file, err := tree.Read("SKILL.md"); err != nil || file.Path != "door/SKILL.md" {
		t.Errorf("Read = %+v, %v", file, err)
	}
	if _, err := p.ReadFile("door/SKILL.md"); err != nil {
		t.Error(err)
	}
	if _, err := tree.Read("../secret"); !errors.Is(err, ErrOutside) {
		t.Errorf("Read(../secret): %v", err)
	}
	if err := p.Write(t.Context(), Overwrite("door/SKILL.md", nil)); !errors.Is(err, ErrReadOnly) {
		t.Errorf("WriteFile: %v", err)
	}
}
