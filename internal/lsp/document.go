package lsp

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A document is a file that the editor has open.
type document struct {
	uri string
	// spelled is its absolute path as the editor has it, and real is that without links.
	spelled, real string
	// folder is what it is checked with, and path is how it is named there.
	folder *folder
	path   string

	// file is the editor's text, and saved is what the disk held when it was last opened or saved, or nil.
	file, saved *source.File
	version     protocol.Integer
	// isEdited is whether its text has yet to be checked.
	isEdited bool
	// lastEdit is the number of its last edit among those of all documents.
	lastEdit int
}

func (d *document) readSaved() {
	d.saved = nil
	if p, err := project.Open(filepath.Dir(d.real)); err == nil {
		d.saved, _ = p.ReadFile(d.real) // A new file has nothing there.
	}
}

// content returns the bytes that saving would give. An editor hides a file's encoding, on which there are rules.
func (d *document) content() string {
	if d.saved == nil {
		return d.file.Raw
	}
	if d.saved.Text == d.file.Text && d.saved.LineEnd == d.file.LineEnd {
		return d.saved.Raw
	}
	if d.saved.HasByteOrderMark() && !d.file.HasByteOrderMark() {
		if raw, err := source.Encode(d.file.Raw, d.saved.Encoding); err == nil {
			return raw
		}
	}
	return d.file.Raw
}

func (d *document) isSkillFile() bool { return strings.EqualFold(filepath.Base(d.path), "SKILL.md") }

// packSign finds what only a pack has among TOML files.
var packSign = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*(?:\[(?:rule|assertion)\.|\[(?:severity|define)\]|extends[ \t]*=[ \t]*\[)`)
})

// isPack reports whether it is a configuration, a pack that is in use, or written like one.
func (d *document) isPack() bool {
	isTOML := strings.EqualFold(filepath.Ext(d.path), ".toml")
	return config.IsFile(d.path) || d.folder.packs[d.real] || isTOML && packSign().MatchString(d.file.Text)
}

// edit takes a document's new text. What is known to be wrong with it moves along until it is checked.
func (s *server) edit(d *document, text string, version protocol.Integer) {
	before := d.file
	s.edits++
	d.lastEdit = s.edits
	d.file, d.version, d.isEdited = source.FromString(d.path, text), version, true
	if problems := d.folder.problems[d.real]; before != nil && len(problems) > 0 {
		d.folder.problems[d.real] = moved(problems, before, d.file)
	}
	s.touch(d)
}

// touch outdates what may rest on a document. A pack may serve any folder.
func (s *server) touch(d *document) {
	s.outdate(d.folder)
	if d.isPack() {
		for _, f := range s.folders {
			s.outdate(f)
			f.unload()
		}
	}
}

// unsaved returns the disk as it would be if every document were saved.
func (s *server) unsaved() project.FileSystem {
	texts := map[string]string{}
	for _, d := range s.documents {
		texts[d.real] = s.latestOf(d.real).content()
	}
	return project.Overlay(project.Disk, texts)
}

// latestOf returns the document that stands for the file with a real path, or nil. Links let an
// editor have one file open several times, and only one text can be checked.
func (s *server) latestOf(path string) (latest *document) {
	for _, d := range s.documents {
		if d.real == path && (latest == nil || d.lastEdit > latest.lastEdit) {
			latest = d
		}
	}
	return latest
}

// problemsOf returns what is wrong with a document's own text.
func (s *server) problemsOf(d *document) []problem {
	if s.latestOf(d.real).file.Raw != d.file.Raw {
		const cause = "this file is also open under another path, with a newer text; save or close that one"
		return []problem{{severity: engine.Error, message: uncheckedLead + cause}}
	}
	return d.folder.problems[d.real]
}

// hasLostLetters reports that the editor could not decode the file, so that saving it would damage it.
func (d *document) hasLostLetters() bool {
	return d.saved != nil && d.saved.EncodingIsGuessed() && strings.ContainsRune(d.file.Text, utf8.RuneError)
}

// documentsIn returns a folder's documents, sorted by URI.
func (s *server) documentsIn(f *folder) []*document {
	var documents []*document
	for _, uri := range slices.Sorted(maps.Keys(s.documents)) {
		if d := s.documents[uri]; d.folder == f {
			documents = append(documents, d)
		}
	}
	return documents
}
