package selection

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

func mount(t *testing.T, files fstest.MapFS) *project.Project {
	t.Helper()
	root := t.TempDir()
	p, err := project.OpenIn(project.Mount(root, files), root)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTouch(t *testing.T) {
	p := mount(t, fstest.MapFS{
		"shared/edited.md": {}, "shared/same.md": {}, "untracked.md": {}, "plain/SKILL.md": {},
		"linking/notes.md": {Data: []byte("../shared/edited.md"), Mode: fs.ModeSymlink},
	})
	changes := newChanges(p)
	changes.add(p.Abs("shared/edited.md"))
	changes.tracked[p.Abs("shared/same.md")] = true
	changes.links = []string{p.Abs("linking/notes.md")}
	for path, want := range map[string]bool{
		"shared": true, "linking": true, "untracked.md": true,
		"shared/same.md": false, "plain": false, "missing": false,
	} {
		if changes.Touch(p.Abs(path)) != want {
			t.Errorf("Touch(%s) is not %t", path, want)
		}
	}
}

func split(t *testing.T, shard, content string) (own []string, suite string) {
	t.Helper()
	p := mount(t, fstest.MapFS{"a": {Data: []byte(content)}})
	addFile := func(d *Digest) error { return d.AddFiles(t.Context(), p, []string{p.Abs("a")}) }
	name := func(item string) string { return item }
	own, label, err := Split(Options{Shard: shard}, []string{"a", "b", "c"}, name, addFile)
	if err != nil {
		t.Fatal(err)
	}
	return own, label.Suite
}

func TestShardsAgreeOnlyOnTheSameContent(t *testing.T) {
	first, suite := split(t, "1/2", "same")
	second, sameSuite := split(t, "2/2", "same")
	_, otherSuite := split(t, "2/2", "other")
	if !slices.Equal(slices.Concat(first, second), []string{"a", "c", "b"}) || suite != sameSuite || suite == otherSuite {
		t.Errorf("got %v and %v, with the suites %s, %s and %s", first, second, suite, sameSuite, otherSuite)
	}
}
