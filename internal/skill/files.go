package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/frontmatter"
	"github.com/skillcheck/skillcheck/internal/markdown"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/source"
)

// A File is a file in a skill's folder.
type File struct {
	source.Span
	// Name is its path within the skill, with forward slashes.
	Name string `expr:"name"`
	// Extension is the end of its name from the last dot, in lower case, such as ".md".
	Extension string `expr:"extension"`
	// Size is its size in bytes, or -1 if that cannot be found out.
	Size int `expr:"size" lazy:""`
	// Markdown is its structure, which is empty unless its extension is ".md".
	Markdown *Document `expr:"markdown" lazy:""`

	skill *Skill
}

// A Document is a bundled Markdown file.
type Document struct {
	Markdown

	skill  *Skill
	body   source.Span
	filled []string
}

// An Unread is a file or folder that could not be read.
type Unread struct {
	source.Span
	// Reason says why.
	Reason string `expr:"reason"`
}

func (s *Skill) listFiles() []*File {
	names := s.Found.Files.Names()
	files := make([]*File, len(names))
	for i, name := range names {
		files[i] = &File{Span: source.Top(path.Join(s.Dir, name)), Name: name, Extension: strings.ToLower(path.Ext(name)), skill: s}
	}
	return files
}

func (s *Skill) readTexts() (texts []markdown.Passage, unread []Unread) {
	for _, f := range s.Files {
		if file, err := s.tree.Read(f.Name); err != nil && f.Name != s.FileName {
			unread = append(unread, Unread{Span: f.Span, Reason: cause(err)})
		} else if file != nil {
			texts = append(texts, markdown.Passage{Span: file.Whole(), Text: file.Text})
		}
	}
	passOver := func(names []string, reason string) {
		for _, name := range names {
			if name != s.FileName {
				unread = append(unread, Unread{Span: source.Top(path.Join(s.Dir, name)), Reason: reason})
			}
		}
	}
	passOver(s.Found.Files.LinksOut(), cause(project.ErrOutside))
	passOver(s.Found.Files.Pipes(), "it is a named pipe (FIFO)")
	return texts, unread
}

// Need fills a lazy field.
func (f *File) Need(field string) {
	f.skill.mu.Lock()
	defer f.skill.mu.Unlock()
	switch {
	case field == "size" && f.Size == 0:
		if size, err := f.skill.tree.Size(f.Name); err != nil {
			f.Size = -1
		} else if size > 0 {
			f.Size = int(size)
		}
	case field == "markdown" && f.Markdown == nil:
		f.Markdown = &Document{skill: f.skill, body: f.body()}
	}
}

func (f *File) body() source.Span {
	if f.Extension == ".md" {
		// A file that cannot be read is among the skill's Unread.
		if file, _ := f.skill.tree.Read(f.Name); file != nil {
			start := 0
			if strings.HasPrefix(file.Text, "---\n") {
				start = frontmatter.Read(file).BodyStart
			}
			return file.Span(start, len(file.Text))
		}
	}
	return source.FromString(f.Path, "").Whole()
}

// Need fills a lazy field.
func (d *Document) Need(field string) {
	d.skill.mu.Lock()
	defer d.skill.mu.Unlock()
	if !slices.Contains(d.filled, field) {
		d.filled = append(d.filled, field)
		d.fill(field, d.body)
	}
}
