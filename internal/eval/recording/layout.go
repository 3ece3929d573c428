package recording

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
)

// usualMode is that of a [File] without a Mode.
const usualMode fs.FileMode = 0o644

// LayOut makes the same changes in a folder that holds the agent's inputs. A file
// whose content is not kept is empty.
func (files Files) LayOut(dir string) error {
	root, err := os.OpenRoot(dir) // No recorded name or link can lead out of it.
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		if err := f.layOut(root); err != nil {
			return fmt.Errorf("the recorded file %q cannot be made again: %w", f.Name, err)
		}
	}
	return nil
}

func (f File) layOut(root *os.Root) error {
	if err := makeFolder(root, path.Dir(f.Name)); err != nil {
		return err
	}
	if err := root.RemoveAll(f.Name); err != nil || f.Removed {
		return err
	}
	switch {
	case f.Folder:
		return makeFolder(root, f.Name)
	case f.Link != "":
		return root.Symlink(f.Link, f.Name)
	}
	mode := usualMode
	if f.Mode != "" {
		bits, err := strconv.ParseUint(f.Mode, 8, 9)
		if err != nil {
			return fmt.Errorf("%q is no mode", f.Mode)
		}
		mode = fs.FileMode(bits)
	}
	if err := root.WriteFile(f.Name, []byte(f.content()), mode); err != nil {
		return err
	}
	return root.Chmod(f.Name, mode) // The umask has narrowed it.
}

// makeFolder makes a folder and those above it, in the place of any input that the agent replaced with one.
func makeFolder(root *os.Root, name string) error {
	info, err := root.Lstat(name)
	if err == nil && info.IsDir() {
		return nil
	} else if name == path.Dir(name) {
		return err
	}
	if err := makeFolder(root, path.Dir(name)); err != nil {
		return err
	}
	if err := root.RemoveAll(name); err != nil {
		return err
	}
	return root.Mkdir(name, 0o755)
}
