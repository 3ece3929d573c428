package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// AnyCase returns path with its last name in the letter case that it has on disk, so that
// a file is found on Linux where macOS and Windows would find it. If there is no
// such file, it returns path as it is. Two names that differ only in case are an error.
func (p *Project) AnyCase(path string) (string, error) {
	dir, wanted := filepath.Split(path)
	folder, err := os.Open(p.Abs(dir) + string(filepath.Separator)) // The separator keeps a named pipe from being opened.
	if err != nil {
		return path, nil //nolint:nilerr // In a folder that cannot be listed, the exact name may still be read.
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.EqualFold(name, wanted) })
	switch len(names) {
	case 0:
		return path, nil
	case 1:
		return dir + names[0], nil
	}
	slices.Sort(names)
	return "", fmt.Errorf("%s and %s differ only in letter case, and are one file on macOS and Windows; keep one",
		p.Display(p.Abs(dir+names[0])), names[1])
}
