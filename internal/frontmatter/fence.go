package frontmatter

import (
	"iter"
	"strings"

	"github.com/skillcheck/skillcheck/internal/source"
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
		r.report("missing", 0, 0, "the file has no frontmatter")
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
		r.checkFence(opener)
		r.checkFence(closer)
	case strings.TrimSpace(closer.text) == "...":
		r.report("unclosed", closer.start, closer.end(), "the frontmatter ends with ... instead of ---").repairWith("---")
	default:
		r.report("unclosed", opener.start, opener.end(), "the frontmatter has no closing ---")
	}
	b.problems = r.problems
	return b
}

func (r *reader) checkFence(fence line) {
	if fence.text == "---" {
		return
	}
	text := "the fence is not exactly ---"
	if strings.TrimRight(fence.text, " \t") == "---" {
		text = "white space follows the ---"
	}
	problem := r.report("fence", fence.start, fence.end(), text)
	if !strings.Contains(fence.text, "#") {
		problem.repairWith("---")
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
		if count++; count > lateLines || strings.HasPrefix(l.text, "```") && count > 1 {
			break
		}
		previous = l
	}
	return line{}, false
}

// findCloser returns the closing fence. Without one it returns the line that
// seems to stand for it, or an empty line where the body seems to start.
func findCloser(text string, start int) (closer line, closed bool) {
	var gap, indented line // the first blank line since the last field; a fence that is not at the margin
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
		case trimmed == "...":
			if after := text[l.next:]; !strings.HasPrefix(after, "---") {
				return l, false
			}
		case l.text[0] == '#':
			heading = gap.start > 0
		case !heading || startsField(l.text) || strings.HasPrefix(l.text, "- "):
			if startsField(l.text) {
				gap, heading = line{}, false
			}
		case indented.start > 0:
			return indented, true
		default: // Prose under a heading: any later fence is a thematic break.
			return gap, false
		}
	}
	switch {
	case indented.start > 0:
		return indented, true
	case gap.start > 0:
		return gap, false
	}
	return line{start: len(text), next: len(text)}, false
}
