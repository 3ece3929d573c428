package recording

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// LayOut makes the same changes in a folder that holds the agent's inputs. A file
// whose content is not kept is empty.
func (files Files) LayOut(dir string) error {
	root, err := os.OpenRoot(dir) // No recorded name or link can lead out of it.
	if err != nil {
		return err
	}
	defer root.Close()
	if err := resetFolderModes(root); err != nil {
		return err
	}
	// Removals come first, since a file or a link may have taken the name of their folder.
	for _, step := range []func(File, *os.Root) error{File.remove, File.layOut} {
		for _, f := range files {
			if err := step(f, root); err != nil {
				return fmt.Errorf("the recorded file %q cannot be made again: %w", f.Name, err)
			}
		}
	}
	// A folder's mode may forbid changes to what lies in it, so that comes first.
	for _, f := range slices.Backward(files) {
		if err := f.setMode(root); err != nil {
			return fmt.Errorf("the recorded file %q cannot be given its mode: %w", f.Name, err)
		}
	}
	return nil
}

// resetFolderModes gives each folder outside a cache the usual mode, since a recording lists all that had another.
func resetFolderModes(root *os.Root) error {
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || !entry.IsDir():
			return err
		case cacheOf(name) != "":
			return fs.SkipDir
		}
		return root.Chmod(name, usualFolderMode)
	})
}

func (f File) remove(root *os.Root) error {
	if !f.Removed {
		return nil
	}
	return root.RemoveAll(f.Name)
}

func (f File) layOut(root *os.Root) error {
	if f.Removed {
		return nil
	}
	if f.ModeOnly {
		return makeFolder(root, f.Name)
	}
	if err := makeFolder(root, path.Dir(f.Name)); err != nil {
		return err
	}
	if err := root.RemoveAll(f.Name); err != nil {
		return err
	}
	switch {
	case f.Folder:
		return makeFolder(root, f.Name)
	case f.Link != "":
		return root.Symlink(f.Link, f.Name)
	}
	return root.WriteFile(f.Name, []byte(f.content()), usualFileMode)
}

// makeFolder makes a folder and those above it, in the place of any input that the agent replaced with one.
func makeFolder(root *os.Root, name string) error {
	if name == path.Dir(name) {
		return nil
	}
	if err := makeFolder(root, path.Dir(name)); err != nil { // It may be a link, through which the name would be found.
		return err
	}
	if info, err := root.Lstat(name); err == nil && info.IsDir() {
		return nil
	}
	if err := root.RemoveAll(name); err != nil {
		return err
	}
	if err := root.Mkdir(name, usualFolderMode); err != nil {
		return err
	}
	return root.Chmod(name, usualFolderMode) // The umask has narrowed it.
}

// RemoveCopy removes a temporary folder in which files were laid out, whatever modes they were given.
func RemoveCopy(dir string) {
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}
