package prompts

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A candidate is a file that may be a set, with the set or the reason why it is none.
type candidate struct {
	path string
	// file is nil if it was not read.
	file *source.File
	set  *Set
	err  error
}

var errSpreadsheet = errors.New("a spreadsheet, which is read once it is saved as CSV")

func (f *finder) read(path string) candidate {
	c := candidate{path: path}
	if slices.Contains(spreadsheets, extension(path)) {
		c.err = unlabelledError{errSpreadsheet}
		return c
	}
	c.file, c.err = f.project.ReadFile(path)
	switch {
	case c.err != nil:
	case hasWrongExtension(path):
		const message = "the extension does not tell how to read this set; name it .json, .jsonl, .yaml, .csv or .tsv"
		c.err = unlabelledError{source.Errorf(source.Top(c.file.Path), message)}
	default:
		c.set, c.err = Parse(c.file, f.owner.Names()...)
	}
	return c
}

func (c candidate) isSet() bool { return c.err == nil && len(c.set.Prompts) > 0 }

// isMeantAsSet tells a set that is empty or has a mistake from other data, by its name and else by its words.
func (c candidate) isMeantAsSet() bool {
	switch {
	case errors.Is(c.err, errSpreadsheet):
		return false
	case c.file == nil: // Nothing shows what it holds, unless it is larger than any set.
		return isNamedAsSet(c.path) || !errors.Is(c.err, project.ErrTooLarge)
	case hasWrongExtension(c.path):
	case hasUsualName(c.path), isNamedAsSet(c.path) && !errors.Is(c.err, errUnlabelled):
		return true
	}
	words := wordingOf(c.file.Text)
	if errors.Is(c.err, errUnlabelled) && words.isOtherData() {
		return false
	}
	return words.labelsPrompts()
}

func (c candidate) mayMention(names []string) bool {
	if c.file == nil {
		return true
	}
	text := strings.ToLower(c.file.Text)
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, strings.ToLower(name)) })
}

func (c candidate) whyUnread() string {
	if errors.Is(c.err, errSpreadsheet) {
		return errSpreadsheet.Error()
	}
	return errUnlabelled.Error()
}
