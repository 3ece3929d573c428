package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func projectWith(t *testing.T, content string) *Project {
	const name = "a"
	t.Helper()
	p, err := Open(t.TempDir())
	must(t, err)
	must(t, os.WriteFile(p.Abs(name), []byte(content), 0o644))
	return p
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func TestWriteChangesNothingIfOneFileIsNotAsExpected(t *testing.T) {
	for name, test := range map[string]struct {
		change Change
		cause  error
	}{
		"edited meanwhile":  {Replace("a", "as it was read", []byte("new")), ErrChanged},
		"deleted meanwhile": {Replace("gone", "as it was read", []byte("new")), ErrChanged},
		"made meanwhile":    {Create("a", []byte("new")), fs.ErrExist},
	} {
		t.Run(name, func(t *testing.T) {
			p := projectWith(t, "edited")
			if err := p.Write(t.Context(), Create("b", nil), test.change); !errors.Is(err, test.cause) {
				t.Errorf("got %v, want %v", err, test.cause)
			}
			wantContent(t, p.Abs("a"), "edited")
			if entries, _ := os.ReadDir(p.Dir); len(entries) != 1 {
				t.Errorf("the folder holds %v, want only a", entries)
			}
		})
	}
}

func TestWriteRefusesAReadOnlyFile(t *testing.T) {
	p := projectWith(t, "old")
	must(t, os.Chmod(p.Abs("a"), 0o444))
	if err := p.Write(t.Context(), Overwrite("a", []byte("new"))); !errors.Is(err, ErrProtected) {
		t.Errorf("got %v, want %v", err, ErrProtected)
	}
	wantContent(t, p.Abs("a"), "old")
}

func TestWriteKeepsHardLinks(t *testing.T) {
	p := projectWith(t, "old and long")
	must(t, os.Link(p.Abs("a"), p.Abs("b")))
	must(t, p.Write(t.Context(), Replace("a", "old and long", []byte("new"))))
	wantContent(t, p.Abs("b"), "new")
}

func TestParallelUpdatesLoseNothing(t *testing.T) {
	const writers = 20
	p := projectWith(t, "")
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			err := p.Update(t.Context(), "a", func() ([]Change, error) {
				was, err := os.ReadFile(p.Abs("a"))
				return []Change{Replace("a", string(was), append(was, 'x'))}, err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	wantContent(t, p.Abs("a"), strings.Repeat("x", writers))
}
