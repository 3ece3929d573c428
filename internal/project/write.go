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
	draft, err := p.Draft(path, data)
	if err != nil {
		return err
	}
	return draft.Commit()
}

// A Draft is the new content of a file, on disk beside it. Drafting several files
// before committing any leaves them all as they were if the disk is full.
type Draft struct{ display, temporary, target string }

// Draft is the first half of [Project.WriteFile]. The caller must commit or discard the result.
func (p *Project) Draft(path string, data []byte) (*Draft, error) {
	target, err := p.Resolve(path)
	if err != nil {
		return nil, err
	}
	d := &Draft{p.Display(p.Abs(path)), filepath.Join(filepath.Dir(target), ".skillcheck-"+rand.Text()+".tmp"), target}
	if err := d.write(data); err != nil {
		d.Discard()
		return nil, newError(d.display, err)
	}
	return d, nil
}

// Commit puts the draft in the file's place.
func (d *Draft) Commit() error {
	if err := os.Rename(d.temporary, d.target); err != nil {
		d.Discard()
		return newError(d.display, err)
	}
	return nil
}

// Discard removes the draft, unless it has been committed.
func (d *Draft) Discard() { os.Remove(d.temporary) }

func (d *Draft) write(data []byte) error {
	mode := fs.FileMode(0o666) // The umask narrows it.
	old, err := os.Stat(d.target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(d.target), 0o777)
	case err != nil:
	case !old.Mode().IsRegular():
		err = notRegular(old.Mode())
	default:
		mode = old.Mode().Perm()
	}
	if err != nil {
		return err
	}

	f, err := os.OpenFile(d.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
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
	return err
}
