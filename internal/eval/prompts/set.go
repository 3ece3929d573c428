// Package prompts reads the prompts that an author has labelled as ones that
// should or should not load a skill, in any of the formats in common use.
package prompts

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Set is the labelled prompts that one file holds for one skill.
type Set struct {
	source.Span
	// Skill is the skill that the file says it is for, or "".
	Skill string `expr:"skill"`
	// Version is the file's own version key as written, or "".
	Version string `expr:"version"`
	// Prompts are in the file's order. They may repeat or contradict each other.
	Prompts []Prompt `expr:"prompts"`

	// Skipped holds the rows of the file that are no labelled prompts.
	Skipped []Skipped
}

// Skipped is a file, or some rows of one, that was not read as the skill's prompts.
type Skipped struct {
	Path string
	// Rows is the number of rows that were left out, or 0 for the whole file.
	Rows   int
	Reason string
}

func (s *Set) skip(rows int, reason string) {
	if rows > 0 {
		s.Skipped = append(s.Skipped, Skipped{s.Path, rows, reason})
	}
}

// A Prompt is a request with its label. Its position is that of its text.
type Prompt struct {
	source.Span
	// ID is the author's name for it, or "".
	ID string `expr:"id"`
	// Text is what the user says.
	Text string `expr:"text"`
	// ShouldTrigger is whether the skill is meant to load.
	ShouldTrigger bool `expr:"shouldTrigger"`
	// Split is the part of the set that it belongs to, as written, or "".
	Split string `expr:"split"`
	// Confidence is how sure the author is of the label, as written, or "".
	Confidence string `expr:"confidence"`
	// Note is the author's reason, or "".
	Note string `expr:"note"`
}

// errUnlabelled marks the error for a well-formed file that holds something
// other than labelled prompts for the skill.
var errUnlabelled = errors.New("no labelled prompts")

type unlabelledError struct{ error }

func (e unlabelledError) Unwrap() []error { return []error{e.error, errUnlabelled} }

// maxPrompts is the most that a set may hold.
const maxPrompts = 50_000

// Parse reads a JSON, JSON Lines, YAML, CSV or TSV file. From a file that is
// keyed by skill it takes the part for any of the names. Errors have a position.
func Parse(file *source.File, names ...string) (*Set, error) {
	set, err := parseAny(file, names)
	if err == nil && len(set.Prompts) > maxPrompts {
		return nil, source.Errorf(set.Prompts[maxPrompts].Span, "the set has more than %d prompts; keep a sample of them", maxPrompts)
	}
	return set, err
}

func parseAny(file *source.File, names []string) (*Set, error) {
	if extension := strings.ToLower(filepath.Ext(file.Path)); extension == ".csv" || extension == ".tsv" {
		return parseTable(file)
	}
	root, err := datafile.Parse(file)
	if err != nil {
		return nil, err
	}
	return parseTree(root, names)
}

// The names that authors give to the parts of a case, as [datafile.FoldKey] spells them.
var (
	promptKeys = []string{"query", "prompt", "input", "q", "text"}
	// The value of a strict key must be a label. That of a loose key may be
	// anything else, such as the expected answer.
	strictLabelKeys = []string{"shouldtrigger", "expectedtrigger"}
	looseLabelKeys  = []string{"expect", "expected", "type", "kind", "label"}
	noteKeys        = []string{"note", "notes", "reason"}
	// outputKeys belong to a case that tests what the skill does once it has loaded.
	outputKeys = []string{"expectedoutput", "expectations", "assertions"}

	positiveLabels = []string{"shouldtrigger", "shouldtriggerprompts", "trigger", "positive"}
	negativeLabels = []string{
		"shouldnottrigger", "shouldnottriggerprompts", "notrigger", "nottrigger", "skip", "nearmiss", "negative",
		"nearneighbor", "nearneighbour",
	}

	// A spreadsheet saves booleans in the language of its menus.
	trueWords  = []string{"true", "yes", "y", "1", "是", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
	falseWords = []string{"false", "no", "n", "0", "否", "falsch", "faux", "falso", "onwaar"}
)

// namedLabel reads a word such as "no-trigger".
func namedLabel(text string) (shouldTrigger, ok bool) {
	shouldTrigger = slices.Contains(positiveLabels, datafile.FoldKey(text))
	return shouldTrigger, shouldTrigger || slices.Contains(negativeLabels, datafile.FoldKey(text))
}

// strictLabel reads a boolean or a named label.
func strictLabel(at source.Span, key, text string) (bool, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if label, ok := namedLabel(word); ok || slices.Contains(falseWords, word) {
		return label, nil
	}
	if slices.Contains(trueWords, word) {
		return true, nil
	}
	return false, source.Errorf(at, "%q must be true or false, not %q", key, source.Shorten(text, 40))
}
