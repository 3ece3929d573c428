package frontmatter

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// lateLines is how far down a block is still taken for misplaced frontmatter.
const lateLines = 30

// A block is where the frontmatter lies, with and without its fences. All is
// zero if there is none.
type block struct {
	start, rawStart, rawEnd, end int
	problems                     []Problem
}

// A line is a line's text without its end, and the offsets of it and of the next.
type line struct {
	text        string
	start, next int
}

func (l line) end() int { return l.start + len(l.text) }

func lines(text string, start, end int) iter.Seq[line] {
	return func(yield func(line) bool) {
		at := start
		for s := range strings.Lines(text[start:end]) {
			if !yield(line{strings.TrimSuffix(s, "\n"), at, at + len(s)}) {
				return
			}
			at += len(s)
		}
	}
}

func findBlock(file *source.File) block {
	r := reader{file: file}
	opener, found := findOpener(file.Text)
	if !found {
		message := "the file has no frontmatter"
		if strings.TrimSpace(file.Text) == "" {
			message = "the file is empty, so it has no frontmatter"
		}
		r.report("missing", 0, 0, message)
		return block{problems: r.problems}
	}
	if before := file.Text[:opener.start]; strings.TrimSpace(before) != "" {
		r.report("late", opener.start, opener.end(), "text comes before the opening ---")
	} else if before != "" {
		r.report("late", 0, opener.start, "a blank line comes before the opening ---").repairWith("")
	}
	b := block{start: opener.start, rawStart: opener.next}
	closer, closed := findCloser(file.Text, opener.next)
	b.rawEnd, b.end = closer.start, closer.next
	switch {
	case closed:
		r.checkFences(opener, closer)
	case closer.text == "---":
		r.report("unclosed", closer.start, closer.end(), "the closing --- is not on a line of its own").repairWith("\n---")
	case closer.text != "":
		text := "the frontmatter ends with " + strings.TrimSpace(closer.text) + " instead of ---"
		r.report("unclosed", closer.start, closer.end(), text).repairWith("---")
	default:
		r.report("unclosed", opener.start, opener.end(), "the frontmatter has no closing ---")
	}
	b.problems = r.problems
	return b
}

// checkFences reports one problem even if both fences are wrong.
func (r *reader) checkFences(opener, closer line) {
	first, last, repair := opener, closer, "---"
	switch {
	case opener.text == "---" && closer.text == "---":
		return
	case opener.text == "---":
		first = closer
	case closer.text == "---":
		last = opener
	default:
		repair = "---" + r.file.Text[opener.end():closer.start] + "---"
	}
	text := "the fence is not exactly ---"
	if strings.TrimRight(first.text, " \t") == "---" {
		text = "white space follows the ---"
	}
	if problem := r.report("fence", first.start, last.end(), text); !strings.Contains(first.text+last.text, "#") {
		problem.repairWith(repair)
	}
}

// doubtTheEnd withdraws the repair of a closing fence that may not be meant as one:
// a field follows it, or lines that are no fields come before it.
func (r *reader) doubtTheEnd(b block) {
	closer := strings.Trim(r.file.Text[b.rawEnd:b.end], " \t\n")
	next, _, _ := strings.Cut(r.file.Text[b.end:], "\n")
	holdsProse := slices.ContainsFunc(r.problems, func(p Problem) bool { return p.Kind == "indent" || p.Kind == "syntax" })
	if !startsField(next) && !holdsProse {
		return
	}
	for i, p := range r.problems {
		if p.Kind == "unclosed" || p.Kind == "fence" && closer != "---" {
			r.problems[i].Repairable = false
		}
	}
}

// isFence accepts what is meant as a fence: three or more dashes, perhaps with
// a comment or the word yaml.
func isFence(text string) bool {
	text = strings.Trim(text, " \t\uFEFF\u200B\u00A0")
	rest := strings.TrimSpace(strings.TrimLeft(text, "-"))
	return strings.HasPrefix(text, "---") && (rest == "" || rest == "yaml" || rest[0] == '#')
}

// findOpener tells a late fence from a thematic break by the key that follows it.
func findOpener(text string) (line, bool) {
	var previous line
	count := 0
	for l := range lines(text, 0, len(text)) {
		if count == 0 && isFence(l.text) {
			return l, true
		}
		if key, _ := leadingKey(l.text); key != "" && isFence(previous.text) {
			return previous, key == "name" || key == "description" || strings.TrimSpace(text[:previous.start]) == ""
		}
		count++
		if count > lateLines || strings.HasPrefix(l.text, "```") && count > 1 {
			break
		}
		previous = l
	}
	return line{}, false
}

// findCloser returns the closing fence. Without one it returns the line that
// seems to stand for it, or an empty line where the body seems to start.
func findCloser(text string, start int) (closer line, closed bool) {
	var gap line      // the first blank line since the last field
	var indented line // a fence that is not at the margin
	var glued line    // a fence at the end of the last field
	heading := false
	for l := range lines(text, start, len(text)) {
		trimmed := strings.TrimSpace(l.text)
		switch {
		case trimmed == "":
			if gap.start == 0 {
				gap = line{start: l.start, next: l.start}
			}
		case l.text[0] == ' ' || l.text[0] == '\t':
			if isFence(l.text) && gap.start == 0 {
				indented = l
			} else if !heading {
				gap, indented = line{}, line{}
			}
		case isFence(l.text):
			return l, true
		case trimmed == "...", trimmed == "--":
			if after := text[l.next:]; !strings.HasPrefix(after, "---") {
				return l, false
			}
		case l.text[0] == '#':
			heading = gap.start > 0
		case !heading || startsField(l.text) || strings.HasPrefix(l.text, "- "):
			if startsField(l.text) {
				gap, glued, heading = line{}, line{}, false
				if strings.HasSuffix(l.text, "---") {
					glued = line{"---", l.end() - len("---"), l.next}
				}
			}
		case indented.start > 0:
			return indented, true
		default: // Prose under a heading: any later fence is a thematic break.
			return cmp.Or(glued, gap), false
		}
	}
	return cmp.Or(indented, glued, gap, line{start: len(text), next: len(text)}), indented.start > 0
}
