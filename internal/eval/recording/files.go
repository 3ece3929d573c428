package recording

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A File is a file, link or folder that an agent made, changed or removed. It is kept inside
// JSON, where neither git's line-end conversion nor its ignore rules can change what is checked.
type File struct {
	Name string `json:"name"`
	// Size is what it had in the workspace, before any redaction.
	Size int64 `json:"size"`
	// Mode is its permissions in octal, or "" for 644, and for a folder 755.
	Mode string `json:"mode,omitempty"`
	// Link is where it leads, if it is a link.
	Link string `json:"link,omitempty"`
	// Folder reports a folder. It is empty unless it is Omitted or ModeOnly.
	Folder bool `json:"folder,omitempty"`
	// ModeOnly reports a folder that is listed for its Mode alone, and so does not count as written.
	ModeOnly bool `json:"modeOnly,omitempty"`
	// Removed reports an input that is gone.
	Removed bool `json:"removed,omitempty"`
	// Binary reports that it holds no text.
	Binary bool `json:"binary,omitempty"`
	// Omitted reports that its content is not kept, or for a folder the names in it.
	Omitted bool `json:"omitted,omitempty"`
	// Lines is its text split at line feeds, so that a diff of two recordings reads well.
	// Carriage returns and the byte order mark of UTF-8 stay.
	Lines []string `json:"lines,omitempty"`
	// Bytes is its exact content, if that is not UTF-8 text. It is kept only if it holds no secret.
	Bytes []byte `json:"bytes,omitempty"`

	// inexact reports that its line ends or its encoding are not those that it had.
	inexact bool
}

// Files are an agent's changes to its workspace, sorted by name.
type Files []File

func (files Files) sort() {
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
}

// content returns the bytes of a regular file, as far as they are kept.
func (f File) content() string {
	if f.Bytes != nil {
		return string(f.Bytes)
	}
	return strings.Join(f.Lines, "\n")
}

// text returns the content in the form in which rules read any file.
func (f File) text() string { return source.FromString(f.Name, f.content()).Text }

// lacksContent reports that the file cannot be made again from what is kept.
func (f File) lacksContent() bool { return f.Omitted || f.Binary && f.Bytes == nil }

// cacheFolders are those that tools fill for their own use.
var cacheFolders = []string{".git", "node_modules", "__pycache__", ".venv"}

// cacheOf returns the outermost cache folder that a name is or lies in, or "".
func cacheOf(name string) string {
	parts := strings.Split(name, "/")
	i := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(cacheFolders, part) })
	return strings.Join(parts[:i+1], "/")
}

// isWork reports a file or a link that the agent wrote outside the cache folders.
func (f File) isWork() bool { return !f.Removed && !f.Folder && cacheOf(f.Name) == "" }

// Written returns the names of the files and links that were written outside the cache folders.
func (files Files) Written() []string { return files.names(File.isWork) }

// Omitted returns those of [Files.Written] whose content is not kept.
func (files Files) Omitted() []string {
	return files.names(func(f File) bool { return f.isWork() && f.lacksContent() })
}

// Removed returns the names of the inputs that are gone.
func (files Files) Removed() []string { return files.names(func(f File) bool { return f.Removed }) }

// Paths returns the name of all that was written, and of each folder that holds any of it.
func (files Files) Paths() []string {
	var paths []string
	seen := map[string]bool{}
	for _, name := range files.names(func(f File) bool { return !f.Removed && !f.ModeOnly }) {
		for ; !seen[name] && name != path.Dir(name); name = path.Dir(name) {
			seen[name] = true
			paths = append(paths, name)
		}
	}
	slices.Sort(paths)
	return paths
}

func (files Files) names(wanted func(File) bool) []string {
	var names []string
	for _, f := range files {
		if wanted(f) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Rewritten returns a copy with each name, link and text passed through change.
// Text that it changes loses its exact bytes.
func (files Files) Rewritten(change func(string) string) Files {
	changed := slices.Clone(files)
	for i := range changed {
		f := &changed[i]
		f.Name, f.Link = change(f.Name), change(f.Link)
		was := strings.Join(f.Lines, "\n")
		if is := change(was); is != was {
			f.Lines, f.Bytes = strings.Split(is, "\n"), nil
		}
	}
	changed.sort()
	return changed
}
