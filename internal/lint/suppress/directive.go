// Package suppress reads the comments by which an author silences a rule in one place.
package suppress

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

const keyword = "skillcheck-ignore"

// maxPerFile is how many suppressions a file may hold. Of any further ones, only the first is read.
const maxPerFile = 1000

// A Suppression is a skillcheck-ignore comment, once for each rule that it names.
type Suppression struct {
	source.Span
	// Rule is the id that it names, or "".
	Rule string `expr:"rule"`
	// Reason is the text after the colon. A comment without one silences nothing.
	Reason string `expr:"reason"`
	// Known is whether a loaded pack has the rule.
	Known bool `expr:"known"`
	// Hint is the end of a message that suggests another id, or "".
	Hint string `expr:"hint"`
	// LockedBy names the pack that locks the rule, or is "". A locked rule is never silenced.
	LockedBy string `expr:"lockedBy"`
	// Checked is whether the rule had every chance to report here in this run.
	Checked bool `expr:"checked"`
	// Matched is the number of the rule's findings that it covers.
	Matched int `expr:"matched"`
	// Limit is 0, or the most suppressions that a file may hold if this is the first beyond them.
	// Neither it nor those after it silence anything.
	Limit int `expr:"limit"`

	about   source.Span // what it covers
	isInner bool        // it stands in a JSON object within another
}

var directive = sync.OnceValue(func() *regexp.Regexp {
	const (
		opening = `(<!--\s*|(?:#|//|--|/\*)[ \t]*)`
		rules   = `(?:[ \t]+([^:：\n]*?))?`
		reason  = `(?:[ \t]*[:：](.*?))?`
		closing = `[ \t]*(?:-->|\*/|$)`
	)
	return regexp.MustCompile(`(?m)` + opening + keyword + `(-file)?` + rules + reason + closing)
})

var leadingIDs = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^\s,]+(?:\s*,\s*[^\s,]+)*`) })

// A comment is a directive as it is written, with its rules still in one text.
type comment struct {
	source.Span
	rules, reason string
	about         source.Span
	isInner       bool
}

// Read returns the suppressions in a file. In Markdown, only an HTML comment outside code, or
// a comment of the frontmatter, is one. In JSON, so is the value of a key "$comment".
func Read(file *source.File) []*Suppression {
	// A search is quicker the rarer its first letter is.
	if !strings.Contains(file.Text, keyword[len("skillchec"):]) {
		return nil
	}
	comments := inText(file)
	if datafile.IsNamed(file.Path) {
		comments = inData(file, comments)
	}
	var suppressions []*Suppression
	for _, c := range comments {
		rules := c.rules
		if c.reason == "" { // What follows the id is then a reason without its colon.
			rules = leadingIDs().FindString(rules)
		}
		for rule := range strings.SplitSeq(rules, ",") {
			s := &Suppression{Span: c.Span, Rule: strings.TrimSpace(rule), Reason: c.reason, about: c.about, isInner: c.isInner}
			if len(suppressions) == maxPerFile {
				s.Limit = maxPerFile
				return append(suppressions, s)
			}
			suppressions = append(suppressions, s)
		}
	}
	return suppressions
}

// inText returns the comments that a file's syntax marks as such, up to one more than count.
func inText(file *source.File) []comment {
	layout := layoutOf(file)
	var comments []comment
	for _, m := range directive().FindAllStringSubmatchIndex(file.Text, -1) {
		group := func(i int) string { return strings.TrimSpace(file.Text[max(m[2*i], 0):max(m[2*i+1], 0)]) }
		if !layout.allows(m[0], group(1)) || len(comments) > maxPerFile {
			continue
		}
		c := comment{Span: file.Span(m[0], m[1]), rules: group(3), reason: group(4), about: file.Whole()}
		if group(2) == "" {
			first, last := layout.covered(c.Span)
			c.about = file.Span(file.Offset(first, 1), file.Offset(last, 1)+len(file.Line(last)))
		}
		comments = append(comments, c)
	}
	return comments
}

// covers reports whether a place is silenced. A finding on the file as a whole
// has no line to put a comment above, so one anywhere will do.
func (s *Suppression) covers(at source.Span) bool {
	if s.Limit > 0 || at.Path != s.Path {
		return false
	}
	if _, end := at.Offsets(); end == 0 && at.Line == 1 {
		return !s.isInner
	}
	start, end := s.about.Offsets()
	offset := s.File().Offset(at.Line, at.Column)
	return start <= offset && offset <= end
}

type layout struct {
	file *source.File
	// document is nil unless the file is Markdown, whose frontmatter ends at bodyStart.
	document  *markdown.Document
	bodyStart int
	comments  map[int]bool // by their offsets
	blockEnds map[int]int  // the last line of the outermost block that starts in a line
	// next is the line that the last comment was about, up to which none need look again.
	next int
}

func layoutOf(file *source.File) *layout {
	l := &layout{file: file, comments: map[int]bool{}, blockEnds: map[int]int{}}
	if strings.EqualFold(path.Ext(file.Path), ".md") {
		l.bodyStart = frontmatter.Read(file).BodyStart
		l.document = markdown.Parse(file, l.bodyStart)
		for _, comment := range l.document.Comments() {
			start, _ := comment.Offsets()
			l.comments[start] = true
		}
		for block := range l.document.Blocks() {
			if line, _ := file.Position(block.Start); l.blockEnds[line] == 0 && block.Kind != markdown.KindRoot {
				l.blockEnds[line], _ = file.Position(max(block.End-1, block.Start))
			}
		}
	}
	return l
}

func (l *layout) allows(offset int, opener string) bool {
	if l.document == nil || offset < l.bodyStart {
		return l.document == nil || opener == "#"
	}
	return l.comments[offset]
}

// covered returns the lines that a comment is about: its own if it follows other
// text, and else the next line, frontmatter field or Markdown block.
func (l *layout) covered(comment source.Span) (first, last int) {
	start, _ := comment.Offsets()
	if strings.TrimSpace(l.file.Text[l.file.Offset(comment.Line, 1):start]) != "" {
		return comment.Line, comment.Line
	}
	lines, _ := l.file.Position(len(l.file.Text))
	skipped := func(line string) bool { return strings.TrimSpace(line) == "" || strings.Contains(line, keyword) }
	next, _ := comment.End()
	next = max(next+1, l.next)
	for next < lines && skipped(l.file.Line(next)) {
		next++
	}
	last, l.next = next, next
	indent := func(line int) int { return len(l.file.Line(line)) - len(strings.TrimLeft(l.file.Line(line), " \t")) }
	switch {
	case l.document == nil:
	case start < l.bodyStart:
		for last < lines && (indent(last+1) > indent(next) || l.file.Line(last+1) == "") {
			last++
		}
	default:
		last = max(last, l.blockEnds[next])
	}
	return comment.Line, last
}
