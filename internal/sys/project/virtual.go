package project

import (
	"io/fs"
	"path/filepath"
	"time"
)

// following makes a file system of a layer. It resolves links itself, so the layer is
// asked only about paths that pass through none.
type following struct{ layer layer }

func (f following) Open(path string) (fs.File, error) {
	end, err := endOf(f.layer, path)
	if err != nil {
		return nil, err
	}
	return f.layer.Open(end)
}

func (f following) Stat(path string) (fs.FileInfo, error) {
	end, err := endOf(f.layer, path)
	if err != nil {
		return nil, err
	}
	return f.layer.Lstat(end)
}

func (f following) ReadDir(path string) ([]fs.DirEntry, error) {
	end, err := endOf(f.layer, path)
	if err != nil {
		return nil, err
	}
	return f.layer.ReadDir(end)
}

func (f following) Lstat(path string) (fs.FileInfo, error) {
	dir, err := endOf(f.layer, filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	return f.layer.Lstat(filepath.Join(dir, filepath.Base(path)))
}

func (f following) ReadLink(path string) (string, error) {
	dir, err := endOf(f.layer, filepath.Dir(path))
	if err != nil {
		return "", err
	}
	return f.layer.ReadLink(filepath.Join(dir, filepath.Base(path)))
}

// A virtualInfo describes a file or folder that only a mount or an overlay has.
type virtualInfo struct {
	name string
	size int64
	mode fs.FileMode
	sys  any
}

func virtualFolder(path string) virtualInfo {
	return virtualInfo{name: filepath.Base(path), mode: fs.ModeDir | 0o755}
}

func (v virtualInfo) Name() string       { return v.name }
func (v virtualInfo) Size() int64        { return v.size }
func (v virtualInfo) Mode() fs.FileMode  { return v.mode }
func (v virtualInfo) ModTime() time.Time { return time.Time{} }
func (v virtualInfo) IsDir() bool        { return v.mode.IsDir() }
func (v virtualInfo) Sys() any           { return v.sys }
