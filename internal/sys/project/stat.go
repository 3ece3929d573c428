package project

import (
	"io/fs"
	"path/filepath"
	"slices"
)

// The methods in this file tell what is there, and never what a file holds. So they are not
// confined: the search for a repository or a configuration starts in the project and leaves it.

// locate is [Project.Abs] without cleaning, which would change where a ".." after a link leads.
func (p *Project) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return p.Abs(path)
}

// FileSystem returns the one that the project reads.
func (p *Project) FileSystem() FileSystem { return p.files }

// Stat describes what a path leads to.
func (p *Project) Stat(path string) (fs.FileInfo, error) { return p.files.Stat(p.locate(path)) }

// Lstat is [Project.Stat], but describes a link itself.
func (p *Project) Lstat(path string) (fs.FileInfo, error) { return p.files.Lstat(p.locate(path)) }

// ReadLink returns what is written in a link or a junction.
func (p *Project) ReadLink(path string) (string, error) { return p.files.ReadLink(p.locate(path)) }

// Exists reports whether anything is at a path, even a link that leads nowhere.
func (p *Project) Exists(path string) bool {
	_, err := p.Lstat(path)
	return err == nil
}

// IsFolder reports whether a path leads to a folder.
func (p *Project) IsFolder(path string) bool {
	info, err := p.Stat(path)
	return err == nil && info.IsDir()
}

// IsFile reports whether a path leads to something other than a folder.
func (p *Project) IsFile(path string) bool {
	info, err := p.Stat(path)
	return err == nil && !info.IsDir()
}

// Route returns the links and junctions that a path passes through, and where it
// ends. All are absolute and free of further links, and the end need not exist.
func (p *Project) Route(path string) (links []string, end string, err error) {
	return route(p.files, p.locate(path))
}

// RealPath returns where a path leads, which has to exist. Unlike
// [filepath.EvalSymlinks], it follows junctions too.
func (p *Project) RealPath(path string) (string, error) {
	_, end, err := p.Route(path)
	if err == nil {
		_, err = p.Stat(path)
	}
	return end, err
}

// WithoutLinks returns the display path under which the repository holds what is at a path. For a link
// that leads nowhere or out of the repository, that is the link's own. It returns any other path as it is.
func (p *Project) WithoutLinks(path string) string {
	links, end, err := p.Route(path)
	if len(links) == 0 {
		return path
	}
	if err == nil && p.Exists(end) {
		links = append(links, end)
	}
	for _, step := range slices.Backward(links) {
		if Within(p.Root, step) {
			return p.Display(step)
		}
	}
	return path
}

// IsLinked reports whether a clean absolute path leads somewhere by way of a link.
func (p *Project) IsLinked(path string) bool {
	target, err := p.RealPath(path)
	return err == nil && target != path
}

// RealPath is [Project.RealPath] for an absolute path on the disk that belongs to no project.
func RealPath(path string) (string, error) { return (&Project{files: Disk}).RealPath(path) }
