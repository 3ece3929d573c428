package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// maxLinks is how many links one path may pass through. No system follows more.
const maxLinks = 255

// MayBeLink reports whether a file of some mode is a symbolic link, or irregular as a
// junction on Windows is.
func MayBeLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// RealPath returns where an absolute path leads, which has to exist. Unlike
// [filepath.EvalSymlinks], it follows junctions too.
func RealPath(path string) (string, error) {
	_, end, err := Route(path)
	if err == nil {
		_, err = os.Stat(path)
	}
	return end, err
}

// Route returns the links and junctions that an absolute path passes through, and
// where it ends. All are free of further links, and the end need not exist.
func Route(path string) (links []string, end string, err error) {
	end, names := splitPath("", path)
	for len(names) > 0 {
		dir := end
		end, names = filepath.Join(dir, names[0]), names[1:]
		target, err := linkTarget(end)
		if err != nil {
			return links, "", err
		} else if target == "" {
			continue
		}
		if links = append(links, end); len(links) > maxLinks {
			return links, "", ErrLinkLoop
		}
		start, first := splitPath(dir, target)
		end, names = start, append(first, names...)
	}
	return links, asOnDisk(end), nil
}

// splitPath returns the folder at which a path starts, which is dir for a relative
// one, and the names that follow.
func splitPath(dir, path string) (start string, names []string) {
	const separator = string(filepath.Separator)
	volume := filepath.VolumeName(path)
	rest := filepath.FromSlash(path[len(volume):])
	switch {
	case volume != "":
		dir = volume + separator
	case strings.HasPrefix(rest, separator):
		dir = filepath.VolumeName(dir) + separator
	}
	return dir, strings.FieldsFunc(rest, func(r rune) bool { return r == filepath.Separator })
}

// linkTarget returns "" if there is no link at path.
func linkTarget(path string) (string, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrPermission) {
		return "", err
	} else if err != nil || !MayBeLink(info.Mode()) {
		return "", nil
	}
	target, err := os.Readlink(path)
	if errors.Is(err, fs.ErrNotExist) { // Windows says so of an irregular file that is no junction.
		return "", nil
	}
	return target, err
}

// asOnDisk gives a path without links the letter case and the long names that it
// has on Windows, as far as it exists.
func asOnDisk(path string) string {
	if runtime.GOOS != "windows" || path == filepath.Dir(path) {
		return path
	}
	if spelt, err := filepath.EvalSymlinks(path); err == nil {
		return spelt
	}
	return filepath.Join(asOnDisk(filepath.Dir(path)), filepath.Base(path))
}

// endOf is [RealPath] for a path whose end, or whose link's target, may not exist yet.
func endOf(path string) (string, error) {
	_, end, err := Route(path)
	return end, err
}

// endBelow is [endOf] for a path that starts at dir, which is free of links.
// It looks only at what the two do not share.
func endBelow(dir, relative string) (string, error) {
	path := filepath.Join(dir, relative)
	for part := path; !Within(part, dir); part = filepath.Dir(part) {
		info, err := os.Lstat(part)
		if err == nil && MayBeLink(info.Mode()) || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return endOf(path)
		}
	}
	return path, nil
}
