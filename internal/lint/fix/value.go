package fix

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// cutsValue reports whether an edit within a value of a data file or a frontmatter would make a comment
// or another entry of a part of that value. An edit with several lines is taken to be meant so.
func cutsValue(edit engine.Edit) bool {
	file := edit.At.File()
	if file == nil || !strings.ContainsAny(edit.Text, `#,"'`) || strings.Contains(edit.Text, "\n") || json.Valid([]byte(edit.Text)) {
		return false
	}
	start, end := edit.At.Offsets()
	before := valuesIn(file)
	i := slices.IndexFunc(before, func(value *tree.Field) bool {
		from, to := value.Offsets()
		return len(value.List) == 0 && from <= start && end <= to
	})
	if i < 0 {
		return false
	}
	oldStart, oldEnd := before[i].Offsets()
	upToEnd := file.Text[:start] + edit.Text + file.Text[end:oldEnd]
	after := valuesIn(source.FromString(file.Path, upToEnd+file.Text[oldEnd:]))
	isWhole := func(value *tree.Field) bool {
		from, to := value.Offsets()
		return from == oldStart && to == len(strings.TrimRight(upToEnd, " "))
	}
	return len(after) > 0 && !slices.ContainsFunc(after, isWhole)
}

// valuesIn returns the values at any depth of a data file or a frontmatter. A file that does not parse has none.
func valuesIn(file *source.File) (values []*tree.Field) {
	if !datafile.IsNamed(file.Path) {
		values = slices.Clone(frontmatter.Read(file).List)
	} else if root, err := datafile.ParseTree(file); err == nil {
		values = []*tree.Field{root}
	}
	for i := 0; i < len(values); i++ {
		if values[i].Style != "alias" {
			values = append(values, values[i].List...)
		}
	}
	return values
}
