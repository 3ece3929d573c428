package recording

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Capture describes what was written to a workspace and removed from it. It does not
// read the files in cache folders, which may be many; see [View.Workspace].
func Capture(workspace string, written, removed []string) (Files, error) {
	files := Files{}
	for _, name := range written {
		f, err := describe(workspace, name)
		if err == nil && f.Omitted && f.isWork() {
			f, err = f.loaded(workspace)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	for _, name := range removed {
		files = append(files, File{Name: name, Removed: true})
	}
	files = append(files, folderModes(workspace, written)...)
	files.sort()
	return files, nil
}

// describe returns an entry of a workspace without its content.
func describe(workspace, name string) (File, error) {
	f := File{Name: name}
	info, err := os.Lstat(filepath.Join(workspace, name))
	switch {
	case err != nil:
	case info.IsDir():
		f.Folder = true
		f.Mode = modeOf(info)
	case info.Mode()&fs.ModeSymlink != 0:
		f.Link, err = os.Readlink(filepath.Join(workspace, name))
		f.Link = filepath.ToSlash(f.Link)
	default:
		f.Size, f.Omitted = info.Size(), true
		f.Mode = modeOf(info)
	}
	return f, err
}

// loaded returns f with its content, unless it is too large or no regular file.
func (f File) loaded(workspace string) (File, error) {
	file := filepath.Join(workspace, f.Name)
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() || f.Size > project.MaxFileSize {
		return f, err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return f, err
	}
	f.Omitted = false
	if utf8.Valid(content) && !strings.Contains(string(content), "\x00") {
		f.Lines = strings.Split(string(content), "\n")
		return f, nil
	}
	f.Bytes = content
	if text := f.text(); strings.Contains(text, "\x00") {
		f.Binary = true
	} else {
		f.Lines = strings.Split(text, "\n")
	}
	return f, nil
}

// folderModes returns the folders that have an unusual mode, apart from caches and those that are listed as written.
func folderModes(workspace string, written []string) Files {
	var folders Files
	// The walk that found what was written has reported any error.
	_ = fs.WalkDir(os.DirFS(workspace), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || !entry.IsDir() {
			return err
		}
		if cacheOf(name) != "" {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err == nil && modeOf(info) != "" && !slices.Contains(written, name) {
			folders = append(folders, File{Name: name, Mode: modeOf(info), Folder: true, ModeOnly: true})
		}
		return err
	})
	return folders
}
