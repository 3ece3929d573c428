package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
)

func TestACopyHasTheFilesOfAMountAndNoWayOutOfIt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	p, err := OpenMounted(fstest.MapFS{
		"a/notes.md": {Data: []byte("kept")},
		"inside":     {Mode: fs.ModeSymlink, Data: []byte("a")},
		"outside":    {Mode: fs.ModeSymlink, Data: []byte("..")},
	}, "/project", "/project").WithCopy()
	if err != nil {
		t.Fatal(err)
	}
	root := p.OnDisk("/project")
	if text, err := os.ReadFile(filepath.Join(root, "inside", "notes.md")); string(text) != "kept" {
		t.Errorf("got %q and %v", text, err)
	}
	if _, err := os.Lstat(filepath.Join(root, "outside")); err == nil {
		t.Error("the link that leads out was copied")
	}
	p.RemoveCopy()
	if _, err := os.Stat(root); err == nil {
		t.Error("the copy is still there")
	}
}
