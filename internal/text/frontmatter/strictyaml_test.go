package frontmatter

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func readAsStrictYAML(block string) *Frontmatter {
	f := Read(source.FromString("SKILL.md", "---\n"+block+"\n---\n"))
	f.NeedStrictYAML()
	return f.StrictYAML
}

func TestStrictYAMLAccepts(t *testing.T) {
	for written, want := range map[string]string{
		`"a \ud83d\ude00"`: "a \uFFFD\uFFFD",
		`"\U0000DE00"`:     "\uFFFD",
		`"a"#b`:            "a",
		`'a'#b: "c"#d`:     "a",
		"a\u2028b":         "a\u2028b",
		"a\u0085b":         "a b",
		"a\u2029- b":       "a\u2029- b",
	} {
		f := readAsStrictYAML("description: " + written + "\nname: x")
		if got := f.Field("description").Text; got != want || len(f.Problems) > 0 {
			t.Errorf("%q reads as %q with the problems %v; want %q", written, got, f.Problems, want)
		}
		if name := f.Field("name"); name.Written != "x" || name.Line != 3 {
			t.Errorf("after %q, the name is %q on line %d", written, name.Written, name.Line)
		}
	}
}

func TestStrictYAMLRefuses(t *testing.T) {
	for _, block := range []string{
		"a: b\u2028c: d", "a: b\u2028... c", `a: "\ud83d\ude00 \q"`, `a: "b"c`, "a: |#b\n  c", "a: 'b'#c\na: d",
	} {
		if len(readAsStrictYAML(block).Problems) == 0 {
			t.Errorf("%q has no problem", block)
		}
	}
}

func TestStrictYAMLKeepsFieldsWithinTheBlock(t *testing.T) {
	pieces := []string{
		"a: ", "\nb: ", "\n  ", "- ", "c", `"d"`, "'e'", "#", `"\ud83d"`, "\u2028", "\u0085", "\uFEFF", "|", "[", "]", "&f ", "é",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var block strings.Builder
		for range 1 + random.IntN(8) {
			block.WriteString(pieces[random.IntN(len(pieces))])
		}
		f := readAsStrictYAML(block.String())
		f.NeedAll()
		for _, field := range f.All {
			if _, end := field.Offsets(); end > f.BodyStart {
				t.Fatalf("a field of %q ends in the body", block.String())
			}
		}
	}
}
