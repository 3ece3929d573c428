package transcript

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Glob returns the files under dir that match slash-separated patterns. The
// name of dir is taken literally, whatever characters it has.
func Glob(dir string, patterns ...string) []string {
	var files []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(dir), pattern) // Only a malformed pattern is an error.
		for _, match := range matches {
			files = append(files, filepath.Join(dir, filepath.FromSlash(match)))
		}
	}
	return files
}

// HostDir returns a host's own folder: the one that a variable names, else one under home.
func HostDir(variable, home, name string) string {
	return cmp.Or(os.Getenv(variable), filepath.Join(home, name))
}

// ProjectKey returns the folder name under which Claude Code and Qwen Code file a project's sessions.
func ProjectKey(project string) string {
	return regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(project, "-")
}

// Head returns the first record of a file of lines, which may be cut short, or an empty one.
func Head(path string) Record {
	file, err := os.Open(path)
	if err != nil {
		return Record{}
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4<<10)) // What was read is still of use.
	line, _, _ := strings.Cut(string(start), "\n")
	return Record{Raw: line}
}

// SamePath reports whether two absolute paths are spelt the same, as this system compares them.
func SamePath(a, b string) bool {
	relative, err := filepath.Rel(a, b)
	return err == nil && relative == "."
}
