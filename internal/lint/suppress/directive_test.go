package suppress

import (
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func FuzzRead(f *testing.F) {
	f.Add("---\n# skillcheck-ignore spec/name: legacy\nname: A\n  b\n---\n<!-- skillcheck-ignore a/b, c/d：理由 -->\n\n- x\n  y\n")
	f.Add("\ufeffx // skillcheck-ignore a/b no colon\r\n/* skillcheck-ignore-file a/*: all */\r```\n<!--\nskillcheck-ignore")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"SKILL.md", "run.sh"} {
			file := source.FromString(name, text)
			for _, s := range Read(file) {
				start, end := s.Offsets()
				if comment := file.Text[start:end]; !strings.Contains(comment, keyword) || !strings.Contains(comment, s.Rule) {
					t.Errorf("%s: %q is taken for a suppression of %q", name, comment, s.Rule)
				}
				if !s.covers(s.Span) {
					t.Errorf("%s: a comment in line %d covers only %q", name, s.Line, s.about.Source())
				}
			}
		}
	})
}
