package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

var marks = map[string]string{passed: "✅", failed: "❌", incomplete: "⚠️"}

// writeMarkdown writes a summary for a pull request.
func writeMarkdown(w *bufio.Writer, doc result.Document, style Style) error {
	overviews, err := overviewsOf(doc)
	var page summary
	for _, o := range overviews {
		verdict := verdictOf(o.doc, style)
		mark := marks[verdict]
		fmt.Fprintf(&page, "### %s skillcheck %s %s\n\n%s.\n\n", mark, escape(o.title), verdict, escape(o.tally))
		faults := table{head: []string{"Could not run", "On", "Cause"}}
		for _, fault := range o.Faults {
			faults.rows = append(faults.rows, []string{fault.Rule, placesOf(fault), fault.Message})
		}
		findings := table{head: []string{"Severity", "Where", "Finding", "Rule"}}
		for _, f := range gravestFirst(o.Findings) {
			place := ""
			if f.Path != "" {
				place = fmt.Sprintf("%s:%d", style.fromRoot(f.Path), f.Line)
			}
			findings.rows = append(findings.rows, []string{string(f.Severity), place, f.Message, f.Rule})
		}
		page.table(faults)
		for _, figures := range o.tables {
			page.table(figures)
		}
		page.table(findings)
	}
	fmt.Fprint(w, strings.TrimSuffix(page.String(), "\n"))
	return err
}

// A summary is Markdown that leaves out rows to fit in a comment, for which GitHub allows 65,536 characters.
type summary struct{ strings.Builder }

func (s *summary) table(t table) {
	const mostRows, mostBytes = 50, 50_000
	if len(t.rows) == 0 {
		return
	}
	shown := 0
	for ; shown < min(len(t.rows), mostRows) && s.Len() < mostBytes; shown++ {
		if shown == 0 {
			s.row(t.head)
			s.WriteString(strings.Repeat("|---", len(t.head)) + "|\n")
		}
		s.row(t.rows[shown])
	}
	if shown < len(t.rows) {
		fmt.Fprintf(s, "\n%s left out.\n", count(len(t.rows)-shown, "row"))
	}
	s.WriteString("\n")
}

func (s *summary) row(cells []string) {
	for _, cell := range cells {
		s.WriteString("| " + escape(cell) + " ")
	}
	s.WriteString("|\n")
}

// escape returns text that renders as itself, on one line. A code host makes links,
// mentions and emoji of some words whatever is escaped in them, so those become code.
func escape(text string) string {
	const longest = 300
	words := strings.Fields(source.Printable(source.Shorten(text, longest)))
	for i, word := range words {
		parts := strings.Split(word, "|")
		for j, part := range parts {
			lower := strings.ToLower(part)
			isAddress := strings.Contains(part, "://") || strings.Contains(lower, "www.")
			if isAddress || strings.ContainsAny(part, "@#$") || strings.Count(part, ":") > 1 {
				parts[j] = codeSpan(part)
			} else {
				parts[j] = backslashed(part)
			}
		}
		words[i] = strings.Join(parts, "&#124;")
	}
	return Inert(strings.Join(words, " "))
}

func backslashed(word string) string {
	var escaped strings.Builder
	for _, c := range word {
		if strings.ContainsRune("\\`*_[]<>&~!{}", c) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(c)
	}
	return escaped.String()
}

func codeSpan(word string) string {
	fence := "`"
	for strings.Contains(word, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		word = " " + word + " "
	}
	return fence + word + fence
}
