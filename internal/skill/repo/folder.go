package repo

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A folder is the repository's tree as it is seen from a folder within. So a glob that
// leaves that folder meets the same files as one from the root, and needs no further walk.
type folder struct {
	tree *project.Tree
	dir  string
}

func (f *folder) Size(name string) (int64, error) { return f.tree.Size(inside(f.dir, name)) }

func (f *folder) Mode(name string) (fs.FileMode, error) { return f.tree.Mode(inside(f.dir, name)) }

func (f *folder) Read(name string) (*source.File, error) { return f.tree.Read(inside(f.dir, name)) }

var wildcard = regexp.MustCompile(`[*?[\]{}\\]`)

func (f *folder) Glob(pattern string) ([]string, error) {
	names, err := f.tree.Glob(inside(wildcard.ReplaceAllString(f.dir, `\$0`), pattern))
	if err != nil || f.dir == "." {
		return names, err
	}
	relative := make([]string, len(names))
	for i, name := range names {
		relative[i] = between(f.dir, name)
	}
	return relative, nil
}

// inside returns a name that starts at dir as one that starts at the root. The tree refuses an absolute one.
func inside(dir, name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	if strings.HasSuffix(name, "/") {
		return path.Join(dir, name) + "/"
	}
	return path.Join(dir, name)
}

// between returns the way from a folder to a name, which both start at the root or are absolute.
func between(dir, name string) string {
	relative, _ := filepath.Rel(dir, name) // It fails only for a dir that leaves the root.
	return filepath.ToSlash(relative)
}
