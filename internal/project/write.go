package project

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces or creates a file in the project, and the folders above
// it. A reader sees the old content or the new, never a part. An existing file
// keeps its mode, and a link to it stays a link.
func (p *Project) WriteFile(path string, data []byte) error {
	target, err := p.Resolve(path)
	if err != nil {
		return err
	}
	if err := replace(target, data); err != nil {
		return newError(p.Display(p.Abs(path)), err)
	}
	return nil
}

func replace(target string, data []byte) error {
	mode := fs.FileMode(0o666) // The umask narrows it.
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(target), 0o777)
	case err != nil:
	case !old.Mode().IsRegular():
		err = notRegular(old.Mode())
	default:
		mode = old.Mode().Perm()
	}
	if err != nil {
		return err
	}

	draft := filepath.Join(filepath.Dir(target), ".skillcheck-"+rand.Text()+".tmp")
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err == nil && old != nil {
		err = f.Chmod(mode)
	}
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(draft, target)
	}
	if err != nil {
		os.Remove(draft)
	}
	return err
}
