// Package skill gathers the facts about skills and catalogs that rules read.
package skill

import (
	"errors"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/frontmatter"
	"github.com/skillcheck/skillcheck/internal/markdown"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/internal/tokens"
)

// A Skill is a folder with a SKILL.md. Its position is the start of that file.
type Skill struct {
	source.Span
	// Name is the name in the frontmatter, or "".
	Name string `expr:"name"`
	// Description is the description in the frontmatter, or "".
	Description string `expr:"description"`
	// Metadata holds the entries under "metadata" as they are written. A missing one is "".
	Metadata map[string]string `expr:"metadata"`
	// Frontmatter is the YAML block at the top of SKILL.md.
	Frontmatter *frontmatter.Frontmatter `expr:"frontmatter"`
	// Body is all that follows the frontmatter.
	Body markdown.Passage `expr:"body"`
	// Text is the whole of SKILL.md, as UTF-8 with LF line ends however it is saved.
	Text string `expr:"text"`
	// Lines is the number of lines in SKILL.md.
	Lines int `expr:"lines" lazy:""`
	// Tokens is an estimate of the tokens in SKILL.md.
	Tokens int `expr:"tokens" lazy:""`
	// Encoding is how SKILL.md is saved: "utf-8", "utf-8-bom", "utf-16le", "utf-16be",
	// "utf-32le", "utf-32be", "gbk", "latin-1" or "unknown".
	Encoding string `expr:"encoding"`
	// LineEnd is the first line end in SKILL.md: "lf", "crlf" or "cr".
	LineEnd string `expr:"lineEnd"`
	// Folder is the name of the skill's folder.
	Folder string `expr:"folder"`
	// Dir is that folder's path, relative to the working directory.
	Dir string `expr:"dir"`
	// FileName is "SKILL.md" in the letter case that it has on disk.
	FileName string `expr:"fileName"`
	// IsLink is whether that file is a symbolic link.
	IsLink bool `expr:"isLink"`
	// Unreadable says why SKILL.md could not be read, or is "". If it is set, the text is empty.
	Unreadable string `expr:"unreadable"`
	Markdown
	Loading
	// Files are the skill's files, SKILL.md included, sorted by name.
	Files []*File `expr:"files" lazy:""`
	// Texts are those of Files that hold text, each as a whole.
	Texts []markdown.Passage `expr:"texts" lazy:""`
	// Unread are the files that could not be read and the links out of the project, which are missing from Texts.
	Unread []Unread `expr:"unread" lazy:""`
	// References are the relative links in SKILL.md and in the Markdown files that it mentions.
	References []Reference `expr:"references" lazy:""`

	// Found is where discovery came upon it.
	Found discover.Skill
	// Catalog is the catalog that it was loaded with, or nil.
	Catalog *Catalog

	tree   engine.Files
	mu     sync.Mutex
	filled map[string]bool
}

// Open reads a skill. It cannot fail: what is wrong with the skill is among its facts.
func Open(found discover.Skill) *Skill { return OpenFrom(found, found.Files) }

// OpenFrom is [Open] with the files' content taken from tree.
func OpenFrom(found discover.Skill, tree engine.Files) *Skill {
	s := &Skill{
		Folder: filepath.Base(found.Dir), Dir: path.Dir(found.Path), FileName: found.FileName, IsLink: found.IsLink,
		Found: found, tree: tree,
	}
	file, err := tree.Read(found.FileName)
	if err != nil {
		s.Unreadable, file = cause(err), source.FromString(found.Path, "")
	}
	s.Span, s.Text, s.Encoding, s.LineEnd = file.Span(0, 0), file.Text, file.Encoding, file.LineEnd

	s.Frontmatter = frontmatter.Read(file)
	fields := s.Frontmatter.Fields
	s.Name, s.Description = fields["name"].Text, fields["description"].Text
	s.Metadata = make(map[string]string, len(fields["metadata"].Fields))
	for key, field := range fields["metadata"].Fields {
		if s.Metadata[key] = field.Text; field.Type == "list" || field.Type == "mapping" {
			s.Metadata[key] = field.Written
		}
	}
	s.Body = markdown.Passage{Span: file.Span(s.Frontmatter.BodyStart, len(file.Text)), Text: file.Text[s.Frontmatter.BodyStart:]}
	return s
}

// cause returns an error's text without the path, which a finding already shows.
func cause(err error) string {
	if inner := errors.Unwrap(err); inner != nil {
		return inner.Error()
	}
	return err.Error()
}

// Label returns the name by which the skill is known in results and histories.
func (s *Skill) Label() string {
	if s.Name != "" {
		return s.Name
	}
	return s.Folder
}

// Need fills a lazy field. It is safe for concurrent use.
func (s *Skill) Need(field string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fill(field)
}

func (s *Skill) fill(field string) {
	if s.filled[field] {
		return
	}
	if s.filled == nil {
		s.filled = map[string]bool{}
	}
	s.filled[field] = true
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
	case "hosts", "obstacles":
		s.readAsHosts()
	case "targets", "placements":
		s.place()
	case "unread":
		s.fill("texts")
	case "references":
		s.fill("links")
		s.fill("files")
		s.References = s.readReferences()
	default:
		s.Markdown.fill(field, s.Body.Span)
	}
}

// Release drops the bulky facts, which are worked out again if they are needed.
// Nothing may be reading the skill meanwhile.
func (s *Skill) Release() {
	s.Markdown, s.Files, s.Texts, s.Unread, s.filled = Markdown{}, nil, nil, nil, nil
	s.References = nil
	s.Found.Files.Release()
}

func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}
