package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/skillcheck/skillcheck/engine"
)

// NeedExecutable fills Executable.
func (f *File) NeedExecutable() {
	f.fill(&f.Executable, func() error {
		if runtime.GOOS == "windows" {
			return errors.New("this system does not record which files may be run")
		}
		mode, err := f.mode()
		f.Executable = mode&0o100 != 0
		return err
	})
}

// NeedIsLink fills IsLink.
func (f *File) NeedIsLink() {
	f.fill(&f.IsLink, func() error {
		mode, err := f.mode()
		f.IsLink = mode&fs.ModeSymlink != 0
		return err
	})
}

func (f *File) mode() (fs.FileMode, error) {
	if !f.Present {
		return 0, nil
	}
	if f.isBase {
		return 0, fmt.Errorf("the earlier mode of %s is not known", f.Path)
	}
	return engine.ModeOf(f.shelf.files, f.Name)
}
