package project

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A draft is a change whose content is on disk, beside the file that it is for.
type draft struct {
	Change
	// target is the file's real path, and temporary that of the content.
	target, temporary string
}

func (p *Project) newDraft(change Change) (*draft, error) {
	if change.removes { // A link is removed itself, and not what it leads to.
		dir, err := p.Resolve(filepath.Dir(change.path))
		return &draft{Change: change, target: filepath.Join(dir, filepath.Base(change.path))}, err
	}
	target, err := p.Resolve(change.path)
	if err == nil && change.creates && p.checkNew != nil {
		err = p.checkNew(target)
	}
	if err != nil {
		return nil, err
	}
	d := &draft{Change: change, target: target}
	d.temporary = filepath.Join(filepath.Dir(target), ".skillcheck-"+rand.Text()+".tmp")
	if err := d.write(); err != nil {
		d.discard()
		return nil, newError(p.Display(p.Abs(change.path)), err)
	}
	return d, nil
}

func (d *draft) write() error {
	old, err := os.Stat(d.target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(d.target), 0o777)
	case err != nil:
	case !old.Mode().IsRegular():
		err = notRegular(old.Mode())
	case old.Mode()&0o200 == 0: // A rename would pass over the protection.
		err = ErrProtected
	}
	if err != nil {
		return err
	}
	if old == nil {
		return writeAndSync(d.temporary, os.O_CREATE|os.O_EXCL, 0o666, d.content) // The umask narrows the mode.
	}
	if err := writeAndSync(d.temporary, os.O_CREATE|os.O_EXCL, old.Mode().Perm(), d.content); err != nil {
		return err
	}
	return os.Chmod(d.temporary, old.Mode().Perm())
}

func (d *draft) check() error {
	if d.accept == nil {
		return nil
	}
	return d.accept(d.target)
}

func (d *draft) commit() error {
	switch {
	case d.removes:
		if err := os.Remove(d.target); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	case hasOtherNames(d.target):
		// A rename would leave the old content under the file's other names.
		// The draft has shown that there is room, and gives that room back.
		d.discard()
		return writeAndSync(d.target, os.O_TRUNC, 0, d.content)
	}
	return os.Rename(d.temporary, d.target)
}

func (d *draft) discard() {
	if d.temporary != "" {
		_ = os.Remove(d.temporary) // It is gone if the draft was committed.
	}
}

func writeAndSync(path string, flags int, mode fs.FileMode, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func isAbsent(target string) error {
	_, err := os.Lstat(target)
	if err == nil {
		return fs.ErrExist
	}
	if isMissing(err) {
		return nil
	}
	return err
}

func holds(was string) func(target string) error {
	return func(target string) error {
		present, err := os.ReadFile(target)
		if errors.Is(err, fs.ErrNotExist) || err == nil && string(present) != was {
			return ErrChanged
		}
		return err
	}
}
