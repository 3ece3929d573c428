package skill

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tokens"
)

// Open reads a skill. It cannot fail: what is wrong with the skill is among its facts.
func Open(found discover.Skill) *Skill { return New(found, found.Files).Load() }

// New returns a skill whose files come from tree. Until it is loaded, only its place is known.
func New(found discover.Skill, tree engine.Files) *Skill {
	return &Skill{
		Span: source.Top(found.Path), Folder: filepath.Base(found.Dir), Dir: path.Dir(found.Path),
		FileName: found.FileName, IsLink: found.IsLink, Found: found, tree: tree,
	}
}

// Load reads SKILL.md unless it is in memory, and returns s.
func (s *Skill) Load() *Skill {
	s.Need("text")
	return s
}

func (s *Skill) load() {
	if s.Frontmatter != nil {
		return
	}
	file, err := s.tree.Read(s.FileName)
	if err != nil {
		file = source.FromString(s.Path, "")
	}
	s.Text, s.Frontmatter = file.Text, frontmatter.Read(file)
	s.Body = markdown.Passage{Span: file.Span(s.Frontmatter.BodyStart, len(file.Text)), Text: file.Text[s.Frontmatter.BodyStart:]}
	if s.Metadata != nil {
		return // It was released. The facts that are not lazy stand, and may be in use.
	}

	if s.IsLink && errors.Is(err, fs.ErrNotExist) {
		s.Unreadable = "it is a link to a file that does not exist"
	} else if err != nil {
		s.Unreadable = cause(err)
	}
	description, metadata := s.Frontmatter.Field("description"), s.Frontmatter.Field("metadata")
	s.Span, s.Encoding, s.LineEnd = file.Span(0, 0), file.Encoding, file.LineEnd
	s.EncodingIsGuessed = file.EncodingIsGuessed()
	s.Name, s.Description = s.Frontmatter.Field("name").Text, description.Text
	s.descriptionAt = source.Span{Path: s.Path, Line: description.Line, Column: description.Column}
	s.Metadata = make(map[string]string, len(metadata.Fields))
	for key, field := range metadata.Fields {
		if s.Metadata[key] = field.Text; field.Type == "list" || field.Type == "mapping" {
			s.Metadata[key] = field.Written
		}
	}
}

// cause returns why a file could not be read, as a clause that can stand without its path.
func cause(err error) string {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	text := err.Error()
	if strings.HasPrefix(text, "is ") || strings.HasPrefix(text, "leads ") {
		return "it " + text
	}
	return text
}

// Need fills a lazy field. It is safe for concurrent use.
func (s *Skill) Need(field string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fill(field)
}

func (s *Skill) fill(field string) {
	if slices.Contains(s.filled, field) {
		return
	}
	s.filled = append(s.filled, field)
	if field != "targets" && field != "placements" && (field != "hosts" || s.Hosts == nil) {
		s.load()
	}
	switch field {
	case "lines":
		s.Lines = countLines(s.Text)
	case "tokens":
		s.Tokens = tokens.Estimate(s.Text)
	case "files":
		s.Files = s.listFiles()
	case "texts":
		s.fill("files")
		s.Texts, s.Unread = s.readTexts()
	case "hosts":
		if s.Hosts == nil {
			s.fill("obstacles")
		}
	case "obstacles":
		s.readAsHosts()
	case "targets", "placements":
		s.place()
	case "unread":
		s.fill("texts")
	case "references":
		s.fill("links")
		s.fill("files")
		s.References = s.readReferences()
	case "bundledLimits":
		s.fill("files")
		s.BundledLimits = s.findBundledLimits()
	default:
		s.Markdown.fill(field, s.Body.Span)
	}
}

// Release drops the text and all that points into it, so that a large catalog
// takes little memory. A lazy field is worked out again if it is needed. Nothing
// may be reading the skill meanwhile.
func (s *Skill) Release() {
	s.Span, s.Text, s.Body, s.Frontmatter = source.Top(s.Path), "", markdown.Passage{}, nil
	s.dropStructure()
	s.Files, s.Texts, s.Unread, s.References, s.BundledLimits = nil, nil, nil, nil, nil
	s.Obstacles, s.filled = nil, nil
	s.Found.Files.Release()
}

func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}
