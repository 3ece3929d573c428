package project

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func textFile(content string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(content)} }

func linkTo(target string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(filepath.FromSlash(target)), Mode: fs.ModeSymlink}
}

func sample() fstest.MapFS {
	return fstest.MapFS{
		"a.md":       textFile("old"),
		"docs/b.md":  textFile("b"),
		"docs/up.md": linkTo("../a.md"),
		"linked":     linkTo("docs"),
		"broken":     linkTo("gone"),
		"loop":       linkTo("loop"),
		"out":        linkTo("../secret"),
	}
}

// onDisk saves files in a new folder, beside a file called secret, and opens it.
func onDisk(t *testing.T, files fs.FS) *Project {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	if err := os.CopyFS(dir, files); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	must(t, os.WriteFile(filepath.Join(dir, "..", "secret"), []byte("secret"), 0o600))
	p, err := Open(dir)
	must(t, err)
	return p
}

func mounted(t *testing.T, root string, files fs.FS, named ...string) *Project {
	t.Helper()
	p, err := OpenIn(Mount(root, files), root, named...)
	must(t, err)
	return p
}

// observe returns all that a project says of a path.
func observe(p *Project, path string) string {
	said := fmt.Sprint(p.Exists(path), p.IsFile(path), p.IsFolder(path), p.Tree(path).Names())
	entries, _ := p.ReadDir(path)
	for _, entry := range entries {
		said += fmt.Sprint(" ", entry.Name(), entry.Type())
	}
	if target, err := p.RealPath(path); err == nil {
		said += " at " + p.Display(target)
	}
	size, _ := p.Tree(".").Size(path)
	file, err := p.ReadFile(path)
	if err != nil {
		return fmt.Sprint(said, size, isMissing(err), errors.Is(err, ErrNotRegular), errors.Is(err, ErrLinkLoop))
	}
	return fmt.Sprint(said, size, file.Text)
}

func wantAlike(t *testing.T, got, want *Project) {
	t.Helper()
	paths := []string{
		".", "a.md", "a.md/x", "docs", "docs/up.md", "linked", "linked/b.md", "linked/up.md",
		"broken", "gone", "loop", "new", "new/deep", "new/deep/c.md",
	}
	for _, path := range paths {
		if observe(got, path) != observe(want, path) {
			t.Errorf("%s:\n got %s\nwant %s", path, observe(got, path), observe(want, path))
		}
	}
}

func TestAMountAnswersAsTheDiskDoes(t *testing.T) {
	wantAlike(t, mounted(t, filepath.Join(t.TempDir(), "not", "there"), sample()), onDisk(t, sample()))
}

func TestAnOverlayAnswersAsIfItsTextsWereSaved(t *testing.T) {
	saved := sample()
	saved["a.md"] = textFile("much longer")
	saved["new/deep/c.md"] = textFile("c")
	saved["gone"] = textFile("back")
	texts := map[string]string{"linked/up.md": "much longer", "new/deep/c.md": "c", "broken": "back"}

	base := onDisk(t, sample())
	wantAlike(t, base.WithTexts(texts), onDisk(t, saved))
	wantAlike(t, mounted(t, t.TempDir(), sample()).WithTexts(texts), onDisk(t, saved))
	wantAlike(t, base, onDisk(t, sample()))
}

func TestAMountReachesNothingOnTheDisk(t *testing.T) {
	disk := onDisk(t, sample())
	secret := disk.Abs("../secret")
	must(t, os.Symlink(secret, disk.Abs("absolute")))

	// os.DirFS by itself would follow both links.
	p := mounted(t, disk.Dir, os.DirFS(disk.Dir), secret)
	for _, path := range []string{"out", "absolute", secret} {
		_, err := p.ReadFile(path)
		if !isMissing(err) || p.IsFile(path) || p.Peek(path, 100) != nil {
			t.Errorf("%s can be reached: %v", path, err)
		}
	}
	entries, err := p.ReadDir("..")
	if err != nil || len(entries) != 1 || entries[0].Name() != "project" {
		t.Errorf("the folder above holds %v, %v", entries, err)
	}
}

func TestAMountOpensNoNamedPipe(t *testing.T) {
	p := mounted(t, t.TempDir(), fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}})
	if _, err := p.Open("pipe"); !errors.Is(err, ErrNotRegular) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheDiskIsWrittenTo(t *testing.T) {
	disk := onDisk(t, sample())
	for _, p := range []*Project{mounted(t, disk.Dir, sample()), disk.WithTexts(map[string]string{"a.md": "new"})} {
		err := p.Write(t.Context(), Create("made.md", nil))
		if !errors.Is(err, errNotOnDisk) || disk.Exists("made.md") {
			t.Errorf("got %v", err)
		}
	}
}

func TestStreamsAndDigestsAreConfined(t *testing.T) {
	p := onDisk(t, sample())
	want := sha256.Sum256([]byte("old"))
	if got, err := p.Digest("linked/up.md"); err != nil || !slices.Equal(got, want[:]) {
		t.Errorf("got %x, %v", got, err)
	}
	for _, view := range []*Project{p, p.WithTexts(map[string]string{"out": "new"})} {
		if _, err := view.Digest("out"); !errors.Is(err, ErrOutside) {
			t.Errorf("got %v", err)
		}
	}
}
