// Package project is the one way to a user's files. It reads them from a [FileSystem], and
// confines reads and writes to the folders that the user pointed at, so that a
// stranger's repository cannot lead them elsewhere.
package project

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"sync"
)

// A Project is the git root, else the working directory, together with the
// paths that the user named. It is safe for concurrent use.
type Project struct {
	// Dir is the working directory: absolute, and free of links.
	Dir string
	// Root is the git root at or above Dir, else Dir.
	Root string

	files  FileSystem
	bounds *bounds
	// guessed holds the notices on encodings by display path. All views of a project share it.
	guessed *sync.Map
	// folders is shared by the views that have the same files.
	folders *folderMemory
	// checkDisguised, if set, may refuse the real path of a file that a link shows as one of another kind.
	checkDisguised func(target string) error
	// checkNew, if set, may refuse the real path of a file that is to be created.
	checkNew func(target string) error
	// isMounted is set if Root is only a place at which some files are shown.
	isMounted, isUpload bool
	// copyDir is the folder of [Project.WithCopy], or "".
	copyDir string
}

// Open returns the project on the disk around cwd, which is "" for the current directory.
// The named paths, which need not exist, become part of it. One that leaves
// Root through a link is read-only, since the repository chose where it leads.
func Open(cwd string, named ...string) (*Project, error) { return OpenIn(Disk, cwd, named...) }

// OpenIn is [Open] in any file system.
func OpenIn(files FileSystem, cwd string, named ...string) (*Project, error) {
	dir, err := filepath.Abs(cwd)
	if err == nil {
		dir, err = endOf(files, dir)
	}
	if err != nil {
		return nil, newError(cwd, err)
	}
	info, err := files.Stat(dir)
	if err != nil {
		return nil, newError(cwd, err)
	}
	if !info.IsDir() {
		return nil, newError(cwd, errNotFolder)
	}
	p := &Project{Dir: dir, files: files, guessed: new(sync.Map), folders: &folderMemory{}}
	p.Root = cmp.Or(p.GitRoot(dir), dir)
	return p.Naming(named...), nil
}

// OpenMounted returns the project that is all of fsys, as a [Mount] at the absolute path root.
// Its paths are reported as they are from dir, which need not lie in it.
func OpenMounted(fsys fs.FS, root, dir string) *Project {
	p := &Project{Dir: dir, Root: root, files: Mount(root, fsys), guessed: new(sync.Map), folders: &folderMemory{}, isMounted: true}
	return p.Naming()
}

// AsUpload returns the project as one that is installed whole, like an archive. It holds
// no repository, and none of its files can ignore, configure or accept anything.
func (p *Project) AsUpload() *Project {
	view := *p
	view.isUpload = true
	return &view
}

// IsUpload reports whether the project comes from [Project.AsUpload].
func (p *Project) IsUpload() bool { return p.isUpload }

// Wraps reports whether an absolute folder is all that lies at the top of an upload. Like that of a repository, its name says nothing.
func (p *Project) Wraps(dir string) bool {
	if !p.isUpload || filepath.Dir(dir) != p.Root {
		return false
	}
	entries, _ := p.ReadDir(p.Root) // An upload's folders can all be read.
	return len(entries) == 1
}

// IsNameless reports whether an absolute folder is the root of a mounted file system, which has no name of its own.
func (p *Project) IsNameless(dir string) bool { return p.isMounted && dir == p.Root }

// Naming returns the project as it would be if the user had named these paths, and no others.
func (p *Project) Naming(named ...string) *Project {
	roots := map[string]access{p.Root: readWrite}
	for _, path := range named {
		abs := p.Abs(path)
		target, err := endOf(p.files, abs)
		switch {
		case err != nil: // Whoever uses the path reports this.
		case Within(p.Root, target):
		case Within(p.Root, abs):
			roots[target] = max(roots[target], readOnly)
		default:
			roots[target] = readWrite
		}
	}
	view := *p
	view.bounds = &bounds{roots: roots}
	return &view
}

// WithTexts returns the project as it would be if some texts were saved, each at its
// path. Unless there are none, it is an [Overlay], and so cannot be written to.
func (p *Project) WithTexts(texts map[string]string) *Project {
	if len(texts) == 0 {
		return p
	}
	absolute := map[string]string{}
	for path, text := range texts {
		absolute[p.Abs(path)] = text
	}
	view := *p
	view.files, view.folders = Overlay(p.files, absolute), &folderMemory{}
	return &view
}

// IsOnDisk reports whether another program, such as git, finds the project at its paths.
func (p *Project) IsOnDisk() bool { return restsOnDisk(p.files) }
