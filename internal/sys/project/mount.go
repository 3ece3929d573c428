package project

import (
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"
)

// Mount returns a file system that holds fsys at the absolute path root, and nothing but
// the folders on the way there. What the disk has at or around root plays no part.
//
// If fsys is an [fs.ReadLinkFS], its links are resolved within the mount and never by fsys,
// so one that leads out of it leads nowhere.
func Mount(root string, fsys fs.FS) FileSystem {
	return following{mount{root: filepath.Clean(root), fsys: fsys}}
}

type mount struct {
	root string
	fsys fs.FS
}

// errMissing is the disk's own error, so that a message reads the same from any file system.
var errMissing = syscall.ENOENT

// nameOf returns the name that fsys has for a path at or below the root.
func (m mount) nameOf(path string) string {
	if path == m.root {
		return "."
	}
	return Below(m.root, path)
}

func (m mount) isAbove(path string) bool { return path != m.root && Within(path, m.root) }

func (m mount) Lstat(path string) (fs.FileInfo, error) {
	if m.isAbove(path) {
		return virtualFolder(path), nil
	}
	if !Within(m.root, path) {
		return nil, errMissing
	}
	info, err := fs.Lstat(m.fsys, m.nameOf(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errMissing
	}
	return info, err
}

func (m mount) Open(path string) (fs.File, error) {
	info, err := m.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // An fs.FS may wait for the writer of a named pipe.
		return nil, notRegular(info.Mode())
	}
	return m.fsys.Open(m.nameOf(path))
}

func (m mount) ReadDir(path string) ([]fs.DirEntry, error) {
	info, err := m.Lstat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, syscall.ENOTDIR
	case m.isAbove(path):
		next := m.root
		for filepath.Dir(next) != path {
			next = filepath.Dir(next)
		}
		return []fs.DirEntry{fs.FileInfoToDirEntry(virtualFolder(next))}, nil
	}
	return fs.ReadDir(m.fsys, m.nameOf(path))
}

func (m mount) ReadLink(path string) (string, error) {
	if !Within(m.root, path) {
		return "", errMissing
	}
	return fs.ReadLink(m.fsys, m.nameOf(path))
}
