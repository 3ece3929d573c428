package project

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// NoteEncoding remembers a file for [Project.EncodingNotices] if its encoding is a guess.
func (p *Project) NoteEncoding(file *source.File) {
	if file != nil && file.EncodingIsGuessed() {
		p.guessed.Store(file.Path, file.EncodingNotice())
	}
}

// EncodingNotices returns a sentence on each file that was read with a guessed encoding
// and has not been written since.
func (p *Project) EncodingNotices() []string {
	var notices []string
	for _, notice := range p.guessed.Range {
		notices = append(notices, notice.(string))
	}
	slices.Sort(notices)
	return notices
}
