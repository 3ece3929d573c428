//go:build unix

package provider

import (
	"os"
	"path/filepath"
	"testing"
)

func TestConformanceWhateverTheTempDirIsCalled(t *testing.T) {
	spec := conforming(t)
	// The folder of t.TempDir is so long that the socket would go elsewhere.
	parent, err := os.MkdirTemp("/tmp", "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(parent) })
	for _, name := range []string{"%41", "100%", "a b", "a#b", "a?b", "临时", "a|b", "a\nb", `a'"$b\`, "a,b:c", "\xe9"} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(parent, name)
			if err := os.Mkdir(dir, 0o700); err != nil {
				t.Skipf("the file system refuses the name: %v", err)
			}
			t.Setenv("TMPDIR", dir)
			if got := call(t, start(t, spec), "size", "abc"); got != 3 {
				t.Errorf("size = %v", got)
			}
		})
	}
}
