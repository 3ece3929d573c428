package project

import (
	"path"
	"path/filepath"
)

// A Listing is what a walk found in a folder.
type Listing struct {
	// Real is the folder's absolute path, free of links.
	Real string
	// Files are the names of its regular files, at any depth.
	Files []string
	// Links are the names of its links, wherever they lead.
	Links []string
	// Folders are the names of folders in which no file is listed: empty ones, and links. Not every walk notes them.
	Folders []string
	// Pipes are the names of its named pipes, which would block whoever reads them.
	Pipes []string
}

// Skipped reports whether a folder of this name is never searched for skills.
func Skipped(name string) bool {
	return name == ".git" || name == "node_modules"
}

func (p *Project) list(dir string) Listing {
	target, err := p.ResolveRead(dir)
	if err != nil {
		return Listing{Real: dir}
	}
	found := Listing{Real: target}
	p.listInto(&found, "")
	return found
}

// listInto adds what lies in the subfolder with a name.
func (p *Project) listInto(found *Listing, folder string) {
	entries, _ := p.ReadDir(filepath.Join(found.Real, folder)) // A folder that cannot be read has no files.
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case Skipped(entry.Name()):
		case entry.IsDir():
			p.listInto(found, name)
		case entry.Type().IsRegular():
			found.Files = append(found.Files, name)
		case MayBeLink(entry.Type()):
			found.Links = append(found.Links, name)
		}
	}
}
