package fix

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// Changes describes each changed file, sorted by path, masked before the diff cuts its lines out.
func (s *Set) Changes(gate *redact.Gate) []result.Fix {
	var fixes []result.Fix
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		f := s.files[path]
		before, encoding := f.original, f.original.Encoding
		if before.EncodingIsGuessed() {
			encoding = s.Encoding.name
		}
		var text strings.Builder
		for _, pair := range [][2]string{{encoding, f.file.Encoding}, {before.LineEnd, f.file.LineEnd}} {
			if pair[0] != pair[1] {
				fmt.Fprintf(&text, "%s: %s → %s\n", path, pair[0], pair[1])
			}
		}
		old, fixed := gate.Mask(before.Text), gate.Mask(f.file.Text)
		text.Write(diff.Diff("a/"+path, []byte(old), "b/"+path, []byte(fixed)))
		slices.Sort(f.rules)
		fixes = append(fixes, result.Fix{Path: path, Rules: slices.Compact(f.rules), Diff: text.String()})
	}
	return fixes
}

// Texts returns the new text of each changed file, sorted by path.
func (s *Set) Texts() []string {
	var texts []string
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		texts = append(texts, s.files[path].file.Text)
	}
	return texts
}
