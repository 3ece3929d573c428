package skill

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck/skillcheck/internal/markdown"
)

// A Reference is a link or image that names a file by a relative path.
type Reference struct {
	markdown.Link
	// From is the name of the skill's file that it stands in.
	From string `expr:"from"`
	// Target is where it leads from that file, as a path within the skill. It
	// starts with "../" if it leaves the skill.
	Target string `expr:"target"`
	// Missing is whether nothing is there. What lies outside the project is not looked for.
	Missing bool `expr:"missing"`
	// MissingFromRoot is whether it is also missing when the path is taken from the skill's folder.
	MissingFromRoot bool `expr:"missingFromRoot"`
	// Mentioned is whether the target is SKILL.md, or has a file name that occurs in the text of SKILL.md.
	Mentioned bool `expr:"mentioned"`
}

// readReferences passes over the files that SKILL.md never mentions, since
// nothing leads an agent to them.
func (s *Skill) readReferences() []Reference {
	references := s.appendReferences(nil, s.FileName, s.Links)
	for _, f := range s.Files {
		if f.Extension != ".md" || path.Base(f.Name) == s.FileName || !s.mentions(f.Name) {
			continue
		}
		if body := f.body(); strings.Contains(body.Source(), "](") || strings.Contains(body.Source(), "]:") {
			var structure Markdown
			structure.fill("links", body)
			references = s.appendReferences(references, f.Name, structure.Links)
		}
	}
	return references
}

func (s *Skill) appendReferences(references []Reference, from string, links []markdown.Link) []Reference {
	for _, link := range links {
		if link.File == "" || path.IsAbs(link.File) {
			continue
		}
		r := Reference{Link: link, From: from, Target: path.Join(path.Dir(from), link.File)}
		// A path may leave the skill's folder only to come straight back.
		r.Target = strings.TrimPrefix(r.Target, "../"+s.Folder+"/")
		r.Missing = s.lacks(r.Target)
		r.MissingFromRoot = r.Missing && (r.Target == link.File || s.lacks(link.File))
		r.Mentioned = from == s.FileName || r.Target == s.FileName || s.mentions(r.Target)
		references = append(references, r)
	}
	return references
}

func (s *Skill) mentions(name string) bool { return strings.Contains(s.Text, path.Base(name)) }

func (s *Skill) lacks(name string) bool {
	_, err := s.tree.Size(name)
	return errors.Is(err, fs.ErrNotExist)
}
