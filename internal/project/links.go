package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// realPath is [filepath.EvalSymlinks] for an absolute path whose end, or whose
// link's target, may not exist yet.
func realPath(path string) (string, error) {
	linksLeft := 255
	var follow func(path string) (string, error)
	follow = func(path string) (string, error) {
		target, err := filepath.EvalSymlinks(path)
		if err == nil || errors.Is(err, fs.ErrPermission) || path == filepath.Dir(path) {
			return target, err
		}
		dir, err := follow(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, filepath.Base(path))
		if target, err = os.Readlink(path); err != nil {
			return path, nil
		}
		if linksLeft--; linksLeft < 0 {
			return "", ErrLinkLoop
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		return follow(filepath.Clean(target))
	}
	return follow(path)
}

// realPathBelow is [realPath] for a path that starts at dir, which is free of links.
// It looks only at what the two do not share.
func realPathBelow(dir, relative string) (string, error) {
	path := filepath.Join(dir, relative)
	for part := path; !Within(part, dir); part = filepath.Dir(part) {
		info, err := os.Lstat(part)
		if err == nil && !info.IsDir() && !info.Mode().IsRegular() || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return realPath(path)
		}
	}
	return path, nil
}
