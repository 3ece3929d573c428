package project

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// WithCopy returns a mounted project with a copy of its files in a private folder on the
// disk, where other programs can read them. The caller must call [Project.RemoveCopy].
func (p *Project) WithCopy() (*Project, error) {
	scratch, err := os.MkdirTemp("", "skillcheck-")
	if err != nil {
		return nil, err
	}
	view := *p
	view.copyDir = scratch
	if err := view.copyFolder(p.Root); err != nil {
		view.RemoveCopy()
		return nil, err
	}
	return &view, nil
}

func (p *Project) copyFolder(dir string) error {
	entries, err := p.ReadDir(dir)
	if err != nil {
		return err
	}
	errs := []error{os.Mkdir(p.OnDisk(dir), 0o700)}
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case Skipped(entry.Name()) && !p.isUpload:
		case entry.IsDir():
			errs = append(errs, p.copyFolder(path))
		case entry.Type().IsRegular():
			errs = append(errs, p.copyFile(path))
		case MayBeLink(entry.Type()):
			errs = append(errs, p.copyLink(path))
		}
	}
	return cmp.Or(errs...)
}

// copyLink leaves out a link that leads nowhere in the project, since in the copy it could lead to a file of the machine.
func (p *Project) copyLink(path string) error {
	if target, err := p.RealPath(path); err == nil && Within(p.Root, target) {
		return os.Symlink(p.OnDisk(target), p.OnDisk(path))
	}
	return nil
}

func (p *Project) copyFile(path string) error {
	from, err := p.Open(path)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	to, err := os.OpenFile(p.OnDisk(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// OnDisk returns where other programs find what the project has at an absolute path.
func (p *Project) OnDisk(path string) string {
	if p.copyDir == "" {
		return path
	}
	return filepath.Join(p.copyDir, Below(filepath.Dir(p.Root), path))
}

// RemoveCopy removes what [Project.WithCopy] has made, if anything.
func (p *Project) RemoveCopy() {
	if p.copyDir != "" {
		_ = os.RemoveAll(p.copyDir) // What is left lies among the system's temporary files.
	}
}
