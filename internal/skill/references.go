package skill

import (
	"errors"
	"io/fs"
	"path"
	"slices"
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
		if f.Extension != ".md" || path.Base(f.Name) == s.FileName {
			continue
		}
		// A file that cannot be read is among the skill's Unread.
		if file, _ := s.tree.Read(f.Name); file != nil && mayLinkToFile(file.Text) && s.mentions(f.Name) {
			var structure Markdown
			structure.fill("links", f.body())
			references = s.appendReferences(references, f.Name, structure.Links)
			structure.dropStructure()
		}
	}
	return references
}

// mayLinkToFile spares parsing the many files that link only to the web or to themselves.
func mayLinkToFile(text string) bool {
	for at := 0; ; {
		i := strings.IndexByte(text[at:], ']')
		if i < 0 {
			return false
		}
		at += i + 1
		if rest := text[at:]; strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, ":") && startsDefinition(text[:at]) {
			target := strings.TrimLeft(rest[1:], " <")
			if !strings.HasPrefix(target, "#") && !strings.HasPrefix(target, "https://") && !strings.HasPrefix(target, "http://") {
				return true
			}
		}
	}
}

// startsDefinition tells the label in "[docs]: a.md" from code such as "list[str]:".
func startsDefinition(before string) bool {
	const longestLabel = 1000
	before = before[max(len(before)-longestLabel, 0):]
	open := strings.LastIndexByte(before, '[')
	return open <= 0 || strings.IndexByte("\n\t >", before[open-1]) >= 0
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
	if _, listed := slices.BinarySearch(s.Found.Files.Names(), name); listed {
		return false
	}
	_, err := s.tree.Size(name)
	return errors.Is(err, fs.ErrNotExist)
}
