package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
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

func (s *Skill) listFiles() []*File {
	names := s.Found.Files.Names()
	files := make([]*File, len(names))
	for i, name := range names {
		files[i] = &File{Span: source.Top(path.Join(s.Dir, name)), Name: name, Extension: strings.ToLower(path.Ext(name)), skill: s}
	}
	return files
}

func (s *Skill) readTexts() (texts []markdown.Passage, unread []Unread) {
	passOver := func(reason string, names ...string) {
		for _, name := range names {
			if name != s.FileName {
				at := source.Top(path.Join(s.Dir, name))
				unread = append(unread, Unread{Span: at, Reason: reason, Kind: discover.Unreadable, AmongSkills: true})
			}
		}
	}
	for _, f := range s.Files {
		if file, err := s.tree.Read(f.Name); err != nil {
			passOver(cause(err), f.Name)
		} else if file != nil {
			texts = append(texts, markdown.Passage{Span: file.Whole(), Text: file.Text})
		}
	}
	passOver(cause(project.ErrOutside), s.Found.Files.LinksOut()...)
	passOver("it is a named pipe (FIFO)", s.Found.Files.Pipes()...)
	return texts, unread
}

// findBundledLimits parses only the files that are long enough to lose links or comments to a limit.
func (s *Skill) findBundledLimits() []markdown.Problem {
	var limits []markdown.Problem
	for _, f := range s.Files {
		if f.Extension != ".md" || f.Name == s.FileName {
			continue
		}
		if file, _ := s.tree.Read(f.Name); file != nil && len(file.Text) > markdown.AlwaysWhole {
			var structure Markdown
			structure.fill("limits", f.body())
			limits = append(limits, structure.Limits...)
			structure.dropStructure()
		}
	}
	return limits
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
