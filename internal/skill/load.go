package skill

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tokens"
)

// Open reads a skill. It cannot fail: what is wrong with the skill is among its facts.
func Open(found discover.Skill) *Skill { return New(found, found.Files).Load() }

// New returns a skill whose files come from tree. Until it is loaded, only its place is known.
func New(found discover.Skill, tree engine.Files) *Skill {
	s := &Skill{
		Span: source.Top(found.Path), Folder: found.FolderName(), Dir: path.Dir(found.Path),
		FileName: found.FileName, IsLink: found.IsLink, Found: found, tree: tree,
	}
	s.Markdown = Markdown{filler: &s.lazy, read: func() source.Span { return s.Load().Body.Span }}
	return s
}

// Load reads SKILL.md unless it is in memory, and returns s.
func (s *Skill) Load() *Skill {
	s.NeedText()
	return s
}

// NeedText fills Text, Frontmatter and Body, and the first time also the fields that are not lazy.
func (s *Skill) NeedText() { s.lazy.fill(&s.Text, s.load) }

func (s *Skill) load() {
	if s.Frontmatter != nil {
		return
	}
	file, err := s.tree.Read(s.FileName)
	if err != nil {
		file = source.FromString(s.Path, "")
	}
	s.Text = file.Text
	s.Frontmatter = frontmatter.Read(file)
	body := file.Span(s.Frontmatter.BodyStart, len(file.Text))
	s.Body = markdown.Passage{Span: body, Text: body.Source()}
	if s.Metadata != nil {
		return // It was released. The facts that are not lazy stand, and may be in use.
	}

	if s.IsLink && errors.Is(err, fs.ErrNotExist) {
		s.Unreadable = "it is a link to a file that does not exist"
	} else if err != nil {
		s.Unreadable = cause(err)
	}
	description := s.Frontmatter.Field("description")
	s.Span = file.Span(0, 0)
	s.Encoding, s.LineEnd = file.Encoding, file.LineEnd
	s.EncodingIsGuessed = file.EncodingIsGuessed()
	s.Name, s.Description = s.Frontmatter.Field("name").Text, description.Text
	s.descriptionAt = source.Span{Path: s.Path, Line: description.Line, Column: description.Column}
	s.Metadata = asWritten(s.Frontmatter.Field("metadata"))
}

// asWritten returns the text of each entry of a mapping. It is never nil.
func asWritten(mapping *frontmatter.Field) map[string]string {
	texts := make(map[string]string, len(mapping.Fields))
	for key, field := range mapping.Fields {
		texts[key] = field.Text
		if field.Type == "list" || field.Type == "mapping" {
			texts[key] = field.Written
		}
	}
	return texts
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

// NeedLines fills Lines.
func (s *Skill) NeedLines() {
	s.NeedText()
	s.lazy.fill(&s.Lines, func() { s.Lines = CountLines(s.Text) })
}

// NeedTokens fills Tokens.
func (s *Skill) NeedTokens() {
	s.NeedText()
	s.lazy.fill(&s.Tokens, func() { s.Tokens = tokens.Estimate(s.Text) })
}

// Release drops the text and all that points into it, so that a large catalog
// takes little memory. A lazy field is worked out again if it is needed. Nothing
// may be reading the skill meanwhile.
func (s *Skill) Release() {
	s.Span = source.Top(s.Path)
	s.Text, s.Body, s.Frontmatter = "", markdown.Passage{}, nil
	s.dropStructure()
	s.Files, s.Texts, s.Binaries, s.Unread = nil, nil, nil, nil
	s.References, s.BundledLimits, s.Obstacles = nil, nil, nil
	s.AbsentFiles, s.furtherReading, s.Layout = nil, nil, Layout{}
	s.lazy.forget()
	s.Found.Files.Release()
}

// CountLines returns the number of lines in a text, of which the last needs no line end.
func CountLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}

// TellSecrets has a gate learn the secrets of a SKILL.md that is not UTF-8. A host garbles
// the name that makes a password known, and reports show what a host reads.
func (s *Skill) TellSecrets(gate *redact.Gate) {
	if file := s.Load().File(); file != nil && file.EncodingIsGuessed() {
		gate.Notice(file.Text)
	}
}
