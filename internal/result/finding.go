package result

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/parallel"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/source"
)

// A Finding is a rule's finding, detached from the file that it lies in.
type Finding struct {
	Rule      string          `json:"rule"`
	Severity  engine.Severity `json:"severity"`
	Path      string          `json:"path"`
	Line      int             `json:"line"`
	Column    int             `json:"column"`
	EndLine   int             `json:"endLine"`
	EndColumn int             `json:"endColumn"`
	Message   string          `json:"message"`
	Detail    string          `json:"detail,omitempty"`
	// Source is the line around the finding, and Carets the marks that go under it.
	Source string `json:"source,omitempty"`
	Carets string `json:"carets,omitempty"`
	// Effect maps each affected host to what happens there.
	Effect map[string]string `json:"effect,omitempty"`
	// Fingerprint tells it from the others of its rule in its file, wherever its line moves.
	Fingerprint string `json:"fingerprint"`
	Fixable     bool   `json:"fixable,omitempty"`
	// Item is [engine.Finding.Item], for the baseline.
	Item string `json:"-"`
	// Edits together fix it. Some fixes can only be made by --fix, and have none.
	Edits []Edit `json:"edits,omitempty"`
}

// newFindings converts findings and sorts them by place.
func newFindings(findings []engine.Finding, secrets []*redact.Redactor) []Finding {
	// Only a context that ends makes Map fail.
	converted, _ := parallel.Map(context.Background(), 0, findings, func(f engine.Finding) Finding { return newFinding(f, secrets) })
	SortFindings(converted)
	return converted
}

// SortFindings sorts by place, and then by rule.
func SortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Rule, b.Rule))
	})
}

func newFinding(f engine.Finding, secrets []*redact.Redactor) Finding {
	finding := Finding{
		Rule: f.Rule, Severity: f.Severity, Path: f.At.Path, Line: f.At.Line, Column: f.At.Column,
		Message: redact.Mask(f.Message, secrets...), Detail: redact.Mask(f.Detail, secrets...),
		Effect: f.Effect, Fixable: len(f.Edits) > 0, Edits: newEdits(f.Edits, secrets), Fingerprint: f.Fingerprint(),
	}
	finding.Item = f.Item
	finding.EndLine, finding.EndColumn = f.At.End()
	// An empty span at the very start stands for the whole file.
	if _, end := f.At.Offsets(); f.At.File() != nil && end > 0 {
		finding.Source, finding.Carets = underline(f.At, secrets)
	}
	return finding
}

// underline masks the line of a span together with its neighbours, since a
// private key is known only by the line before it. It looks at a bounded stretch,
// so that many findings on one very long line do not take quadratic time.
func underline(at source.Span, secrets []*redact.Redactor) (shown, carets string) {
	const linesBefore, linesAfter, reach = 2, 1, 4096
	start, end := at.Offsets()
	file := at.File()
	first := max(file.Offset(at.Line-linesBefore, 1), start-reach)
	before := strings.Split(strings.ToValidUTF8(file.Text[first:start], ""), "\n")
	last := min(file.Offset(at.Line+linesAfter+1, 1), start+reach)
	after := strings.ToValidUTF8(file.Text[start:last], "")
	rest, _, _ := strings.Cut(after, "\n")

	masked := redact.Mask(strings.Join(before, "\n")+after, secrets...)
	from := utf8.RuneCountInString(before[len(before)-1]) + 1
	length := utf8.RuneCountInString(rest[:min(end-start, len(rest))])
	return source.Underline(strings.Split(masked, "\n")[len(before)-1], from, from+length)
}
