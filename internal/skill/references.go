package skill

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
)

// A Reference is a link or image that names a file by a relative path.
type Reference struct {
	markdown.Link
	// From is the name of the skill's file that it stands in.
	From string `expr:"from"`
	// Target is where it leads from that file, as a path within the skill. It
	// starts with "../" if it leaves the skill.
	Target string `expr:"target"`
	// Missing is whether nothing is there. What lies outside the project, or in a part that is not checked out, is not looked for.
	Missing bool `expr:"missing"`
	// MissingFromRoot is whether it is also missing when the path is taken from the skill's folder.
	MissingFromRoot bool `expr:"missingFromRoot"`
	// Mentioned is whether the target is SKILL.md, or has a file name that occurs in the text of SKILL.md.
	Mentioned bool `expr:"mentioned" lazy:"NeedMentioned"`
	// InPlugin is whether the skill is part of a plugin and the link leads to something in that plugin, from the
	// file that it stands in or from the plugin's folder.
	InPlugin bool `expr:"inPlugin" lazy:"NeedInPlugin"`
	// Mention is the link with the text around it.
	Mention *Mention `expr:"mention" lazy:"NeedMention"`

	skill        *Skill
	findMention  sync.Once
	findInPlugin sync.Once
	structure    func() *Markdown
	place        sync.Once
}

// NeedMention fills Mention.
func (r *Reference) NeedMention() {
	r.place.Do(func() { r.Mention = &Mention{Span: r.Span, Text: r.File, From: r.From, structure: r.structure} })
}

// NeedInPlugin fills InPlugin.
func (r *Reference) NeedInPlugin() {
	r.findInPlugin.Do(func() {
		root, found := r.skill.pluginRoot()
		if !found {
			return
		}
		place := r.Target
		if r.Missing {
			place = path.Join(root, r.File)
		}
		dir := r.skill.Found.Dir
		if project.Within(filepath.Join(dir, root), filepath.Join(dir, place)) {
			_, err := r.skill.tree.Size(place)
			r.InPlugin = err == nil || r.skill.Found.LeftOut(place)
		}
	})
}

// NeedMentioned fills Mentioned, which takes a search through SKILL.md.
func (r *Reference) NeedMentioned() {
	r.findMention.Do(func() {
		r.Mentioned = r.From == r.skill.FileName || r.Target == r.skill.FileName || r.skill.Load().mentions(r.Target)
	})
}

// NeedReferences fills References.
func (s *Skill) NeedReferences() {
	s.NeedLinks()
	s.needFurtherReading()
	s.lazy.fill(&s.References, func() { s.References = s.readReferences() })
}

// NamesLeftOut reports whether the skill's Markdown names a file at which the checkout has a gap.
func (s *Skill) NamesLeftOut() bool {
	s.NeedReferences()
	s.NeedAbsentFiles()
	return slices.ContainsFunc(s.References, func(r *Reference) bool { return s.Found.LeftOut(r.Target) }) ||
		slices.ContainsFunc(s.AbsentFiles, func(f *AbsentFile) bool {
			f.NeedFoundAt()
			return f.FoundAt != "" && s.Found.LeftOut(f.FoundAt)
		})
}

// needFurtherReading finds the other Markdown files that SKILL.md mentions. Nothing leads an agent to the rest.
func (s *Skill) needFurtherReading() {
	s.NeedText()
	s.NeedFiles()
	s.lazy.fill(&s.furtherReading, func() {
		for _, f := range s.Files {
			if f.Extension == ".md" && path.Base(f.Name) != s.FileName && s.mentions(f.Name) {
				s.furtherReading = append(s.furtherReading, f)
			}
		}
	})
}

func (s *Skill) readReferences() []*Reference {
	search := fileSearch{skill: s, lacksFolder: map[string]bool{}}
	references := search.references(s.FileName, s.Links, func() *Markdown { return &s.Markdown })
	for _, f := range s.furtherReading {
		// A file that cannot be read is among the skill's Unread.
		if file, _ := s.tree.Read(f.Name); file != nil && mayLinkToFile(file.Text) {
			document := parseMarkdown(f.body())
			references = append(references, search.references(f.Name, document.Links(), f.structure)...)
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

func (s *Skill) mentions(name string) bool { return strings.Contains(s.Text, path.Base(name)) }

// A fileSearch looks for the files that links name. It asks the system about each
// folder once, and about nothing below one that is missing.
type fileSearch struct {
	skill       *Skill
	lacksFolder map[string]bool
}

func (f fileSearch) references(from string, links []markdown.Link, structure func() *Markdown) []*Reference {
	var references []*Reference
	for _, link := range links {
		if link.File == "" || path.IsAbs(link.File) {
			continue
		}
		r := &Reference{Link: link, From: from, Target: path.Join(path.Dir(from), link.File), skill: f.skill, structure: structure}
		// A path may leave the skill's folder only to come straight back.
		r.Target = strings.TrimPrefix(r.Target, "../"+f.skill.Folder+"/")
		r.Missing = f.lacks(r.Target)
		r.MissingFromRoot = r.Missing && (r.Target == link.File || f.lacks(path.Clean(link.File)))
		references = append(references, r)
	}
	return references
}

// lacks takes a clean name.
func (f fileSearch) lacks(name string) bool {
	if _, listed := slices.BinarySearch(f.skill.Found.Files.Names(), name); listed {
		return false
	}
	const deepest = 32 // Further folders are not worth remembering.
	for end, depth := 0, 0; depth < deepest && strings.Contains(name[end:], "/"); depth++ {
		end += strings.Index(name[end:], "/") + 1
		lacks, known := f.lacksFolder[name[:end]]
		if !known {
			lacks = f.isMissing(name[:end])
			f.lacksFolder[name[:end]] = lacks
		}
		if lacks {
			return true
		}
	}
	return f.isMissing(name)
}

func (f fileSearch) isMissing(name string) bool {
	_, err := f.skill.tree.Size(name)
	return errors.Is(err, fs.ErrNotExist) && !f.skill.Found.LeftOut(name)
}
