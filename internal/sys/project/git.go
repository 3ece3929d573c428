package project

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// GitRoot returns the root of the nearest repository at or above dir, or "".
func GitRoot(dir string) string {
	for !IsGitRoot(dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

// IsGitRoot reports whether dir holds a .git that is not empty. Agents' sandboxes
// leave an empty file or folder of that name in whatever they may write to, such
// as /tmp or the home folder, and it must not make a project of all that.
func IsGitRoot(dir string) bool {
	path := filepath.Join(dir, ".git")
	info, err := os.Stat(path)
	if err != nil {
		return false
	} else if !info.IsDir() {
		return info.Size() > 0
	}
	folder, err := os.Open(path)
	if err == nil {
		defer folder.Close()
		_, err = folder.Readdirnames(1)
	}
	return !errors.Is(err, io.EOF) // What cannot be listed still ends the search.
}
