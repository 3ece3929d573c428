package frontmatter

import (
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// recoverTabs reads a piece that is sound once spaces stand for the tabs that indent it.
func (r *reader) recoverTabs(start, end, depth int) []*Field {
	first := r.firstTabbedLine(start, end)
	if first < 0 {
		return nil
	}
	text := r.file.Text[start:end]
	root, err := yamltree.Parse(expandTabs(text, 1)) // One space for a tab keeps the columns.
	if err != nil || !isMapping(root) {
		return nil
	}
	problem := r.report("tab", first, end-1, "a tab indents this line, and YAML allows only spaces")
	// Among spaces, or in a block of text, the width of a tab can decide what is meant.
	if depth == 0 && first > start && readsAs(expandTabs(text, 2), root) && readsAs(expandTabs(text, 8), root) {
		problem.repairWith(expandTabs(r.file.Text[first:end-1], 2))
	}
	return yamltree.Convert(r.file, start, end, root).List
}

// firstTabbedLine returns the offset of the first line with a tab in its indent, or -1.
func (r *reader) firstTabbedLine(start, end int) int {
	for l := range lines(r.file.Text, start, end) {
		if strings.HasPrefix(strings.TrimLeft(l.text, " "), "\t") {
			return l.start
		}
	}
	return -1
}

func expandTabs(text string, width int) string {
	var expanded strings.Builder
	for l := range strings.Lines(text) {
		content := strings.TrimLeft(l, " \t")
		indent := l[:len(l)-len(content)]
		expanded.WriteString(strings.ReplaceAll(indent, "\t", strings.Repeat(" ", width)) + content)
	}
	return expanded.String()
}

func readsAs(text string, want *yaml.Node) bool {
	root, err := yamltree.Parse(text)
	if err != nil {
		return false
	}
	_, got := yamltree.Typed(root)
	_, wanted := yamltree.Typed(want)
	return reflect.DeepEqual(got, wanted)
}
