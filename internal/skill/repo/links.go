package repo

import (
	"errors"
	"io/fs"
	"path"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
)

// A LocalLink is a Markdown link to a file or a folder, by a relative path.
type LocalLink struct {
	markdown.Link
	// Target is the name of what it leads to, as the rule's functions take it.
	Target string `expr:"target"`
	// Missing is whether the project has nothing of that name.
	Missing bool `expr:"missing"`
}

// NeedLocalLinks fills LocalLinks.
func (f *File) NeedLocalLinks() {
	f.NeedLinks()
	f.fill(&f.LocalLinks, func() error {
		for _, link := range f.Links {
			if link.File == "" || path.IsAbs(link.File) {
				continue
			}
			target := path.Join(f.Dir, link.File)
			_, err := f.shelf.files.Size(target)
			isMissing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, project.ErrOutside)
			if err != nil && !isMissing {
				return err
			}
			f.LocalLinks = append(f.LocalLinks, LocalLink{Link: link, Target: target, Missing: isMissing})
		}
		return nil
	})
}
