package recording

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/glob"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/source"
)

// The limits on the text that a recording keeps, since it is committed.
const (
	maxFileText = 1 << 20
	maxAllText  = 4 << 20
)

// A File is one that an agent wrote. It is kept inside JSON, where neither git's
// line-end conversion nor its ignore rules can change what is checked.
type File struct {
	Name string `json:"name"`
	// Size is what it had in the workspace, before any redaction.
	Size int64 `json:"size"`
	// Binary files have no Lines, because secrets could not be taken out of them.
	Binary bool `json:"binary,omitempty"`
	// Omitted reports that the file is text, and too large to keep.
	Omitted bool `json:"omitted,omitempty"`
	// Lines is the text split at line breaks, so that a diff of two recordings reads well.
	Lines []string `json:"lines,omitempty"`
}

// Files are what an agent wrote, sorted by name. They implement engine.Files.
type Files []File

// Capture reads the named files of a workspace.
func Capture(workspace string, names []string) (Files, error) {
	p, err := project.Open(workspace)
	if err != nil {
		return nil, err
	}
	tree, files := p.Tree(p.Dir), Files{}
	for _, name := range names {
		f := File{Name: name}
		if f.Size, err = tree.Size(name); err != nil {
			return nil, err
		}
		if f.Omitted = f.Size > project.MaxFileSize; !f.Omitted {
			text, err := tree.Read(name)
			if err != nil {
				return nil, err
			}
			if f.Binary = text == nil; !f.Binary {
				f.Lines = strings.Split(text.Text, "\n")
			}
		}
		files = append(files, f)
	}
	return files, nil
}

// Redacted returns a copy with each name and text passed through hide.
func (files Files) Redacted(hide func(string) string) Files {
	hidden := files.stored()
	for i, f := range hidden {
		if hidden[i].Name = hide(f.Name); f.Lines != nil {
			hidden[i].Lines = strings.Split(hide(f.text()), "\n")
		}
	}
	return hidden
}

// stored returns a copy without the text that is beyond the limits.
func (files Files) stored() Files {
	kept, total := append(Files{}, files...), int64(0)
	for i, f := range kept {
		if f.Lines != nil && (f.Size > maxFileText || total+f.Size > maxAllText) {
			kept[i].Lines, kept[i].Omitted = nil, true
		} else if f.Lines != nil {
			total += f.Size
		}
	}
	return kept
}

func (f File) text() string { return strings.Join(f.Lines, "\n") }

// Names returns the names of all files, and of those whose content is not kept.
func (files Files) Names() (all, omitted []string) {
	for _, f := range files {
		if all = append(all, f.Name); f.Binary || f.Omitted {
			omitted = append(omitted, f.Name)
		}
	}
	return all, omitted
}

// LayOut writes the files whose content is kept into a folder.
func (files Files) LayOut(dir string) error {
	for _, f := range files {
		if !filepath.IsLocal(f.Name) {
			return fmt.Errorf("the recorded file %q lies outside the workspace", f.Name)
		} else if f.Binary || f.Omitted {
			continue
		}
		name := filepath.Join(dir, f.Name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(f.text()), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// Glob returns the names that match a pattern.
func (files Files) Glob(pattern string) ([]string, error) {
	if err := glob.Check(pattern); err != nil {
		return nil, err
	}
	names, _ := files.Names()
	return slices.DeleteFunc(names, func(name string) bool { return !doublestar.MatchUnvalidated(path.Clean(pattern), name) }), nil
}

// Size returns the size of a file, or 0 for a folder.
func (files Files) Size(name string) (int64, error) {
	name = path.Clean(name)
	for _, f := range files {
		if f.Name == name {
			return f.Size, nil
		} else if strings.HasPrefix(f.Name, name+"/") {
			return 0, nil
		}
	}
	return 0, &fs.PathError{Op: "find", Path: name, Err: fs.ErrNotExist}
}

// Read returns a text file, or nil for a binary one.
func (files Files) Read(name string) (*source.File, error) {
	i := slices.IndexFunc(files, func(f File) bool { return f.Name == path.Clean(name) })
	switch {
	case i < 0:
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	case files[i].Omitted:
		return nil, fmt.Errorf("%s is too large for its text to be kept; check it live or with --replay", name)
	case files[i].Binary:
		return nil, nil
	}
	return source.FromString(files[i].Name, files[i].text()), nil
}
