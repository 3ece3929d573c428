//go:build unix

package project

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFIFONeverBlocks(t *testing.T) {
	p := open(t, lay(t, nil))
	must(t, unix.Mkfifo(p.Abs("pipe"), 0o644))
	if _, err := p.ReadFile("pipe"); !errors.Is(err, ErrNotRegular) || err.Error() != "pipe: is a named pipe (FIFO), not a regular file" {
		t.Errorf("ReadFile: %v", err)
	}
	if _, err := p.Tree(".").Read("pipe"); !errors.Is(err, ErrNotRegular) {
		t.Errorf("Read: %v", err)
	}
	if names := p.Tree(".").Names(); len(names) > 0 {
		t.Errorf("Names = %q", names)
	}
}

func TestWriteFileKeepsMode(t *testing.T) {
	p := open(t, lay(t, map[string]string{"f": ""}))
	for _, mode := range []os.FileMode{0o600, 0o777} {
		must(t, os.Chmod(p.Abs("f"), mode))
		must(t, p.Write(t.Context(), Overwrite("f", []byte("x"))))
		if info, _ := os.Stat(p.Abs("f")); info.Mode() != mode {
			t.Errorf("mode %v became %v", mode, info.Mode())
		}
	}
}
