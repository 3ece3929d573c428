package project

import (
	"fmt"
	"path/filepath"
	"strings"
)

// AnyCase returns path with its last name in the letter case that it has on disk, so that
// a file is found on Linux where macOS and Windows would find it. If there is no
// such file, it returns path as it is. Two names that differ only in case are an error.
func (p *Project) AnyCase(path string) (string, error) {
	dir, wanted := filepath.Split(path)
	entries, err := p.ReadDir(p.Abs(dir))
	if err != nil {
		return path, nil //nolint:nilerr // In a folder that cannot be listed, the exact name may still be read.
	}
	var names []string
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), wanted) {
			names = append(names, entry.Name())
		}
	}
	switch len(names) {
	case 0:
		return path, nil
	case 1:
		return dir + names[0], nil
	}
	return "", fmt.Errorf("%s and %s differ only in letter case, and are one file on macOS and Windows; keep one",
		p.Display(p.Abs(dir+names[0])), names[1])
}
