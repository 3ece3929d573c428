package frontmatter

import (
	"reflect"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func read(text string) *Frontmatter { return Read(source.FromString("SKILL.md", text)) }

func fenced(yaml string) string { return "---\n" + yaml + "\n---\n\n# Title\n\nBody.\n" }

func TestFields(t *testing.T) {
	for _, test := range []struct {
		yaml, text, written, kind, style string
		value                            any
	}{
		{"a: 1.10", "1.10", "1.10", "number", "plain", 1.1},
		{"a: 7 # seven", "7", "7", "number", "plain", 7},
		{"a: yes", "yes", "yes", "string", "plain", "yes"},
		{"a: True", "True", "True", "boolean", "plain", true},
		{"a:", "", "", "null", "plain", nil},
		{"a: 2026-01-02", "2026-01-02", "2026-01-02", "string", "plain", "2026-01-02"},
		{"a: 中文\n  two", "中文 two", "中文\n  two", "string", "plain", "中文 two"},
		{`a: "x \" y" # z`, `x " y`, `"x \" y"`, "string", "double", `x " y`},
		{"a: 'it''s'", "it's", "'it''s'", "string", "single", "it's"},
		{"a: >-\n  x\n  y\n\n# z", "x y", ">-\n  x\n  y", "string", "folded", "x y"},
		{"a: [x, [2]]", "", "[x, [2]]", "list", "flow", []any{"x", []any{2}}},
		{"a: []", "", "[]", "list", "flow", []any{}},
		{"a:\n  b: c\n  d:\n  - e", "", "b: c\n  d:\n  - e", "mapping", "block", map[string]any{"b": "c", "d": []any{"e"}}},
		{"b: &x y\na: *x", "y", "*x", "string", "alias", "y"},
	} {
		f := read(fenced(test.yaml + "\nz: end"))
		a := f.Fields["a"]
		if a.Text != test.text || a.Written != test.written || a.Type != test.kind || a.Style != test.style ||
			!reflect.DeepEqual(f.Data["a"], test.value) || a.Key.Source() != "a" || len(f.Problems) > 0 {
			t.Errorf("%q: got %q, written %q, %s, %s, %#v, problems %v", test.yaml, a.Text, a.Written, a.Type, a.Style, a.Value, f.Problems)
		}
	}
}

func TestComment(t *testing.T) {
	for yaml, want := range map[string][3]string{
		"a: Find the #1 cause": {"Find the", "#1 cause", "Find the #1 cause"},
		"a: #1 tool":           {"", "#1 tool", "#1 tool"},
		"a: C# code":           {"C# code", "", ""},
		"a: x\n# about b":      {"x", "", ""},
	} {
		a := read(fenced(yaml)).Fields["a"]
		if got := [3]string{a.Text, a.Comment.Text, a.Uncut.Text}; got != want {
			t.Errorf("%q: got %q, want %q", yaml, got, want)
		}
	}
}

var mistakes = []struct {
	text, kind  string
	line        int
	description string
	repairable  bool
}{
	{"\n" + fenced("name: n\ndescription: d"), "late", 1, "d", true},
	{"<!-- c -->\n" + fenced("name: n\ndescription: d"), "late", 2, "d", false},
	{"---\nname: n\ndescription: d\n...\nBody", "unclosed", 4, "d", true},
	{"---\nname: n\ndescription: d\n\n# Title\n\nSome prose.\n\n---\n", "unclosed", 1, "d", false},
	{"---\nname: n\ndescription: d", "unclosed", 1, "d", false},
	{"--- \nname: n\ndescription: d\n---\n", "fence", 1, "d", true},
	{"---\nname: n\ndescription: d\n  ---\n\n# Title\n\nSome prose.\n", "fence", 4, "d", true},
	{fenced("description: Use when: x\nname: n"), "colon", 2, "Use when: x", true},
	{fenced("name: n\ndescription: One.\n  Use when: x"), "colon", 3, "One. Use when: x", true},
	{fenced("name: n\ndescription: d\n  license: MIT"), "colon", 3, "d license: MIT", false},
	{fenced("name: n\ndescription: d\nmetadata:\n  a: B: c\n  e: f"), "colon", 5, "d", true},
	{fenced("name: n\ndescription: d\nallowed-tools: Read user-invocable: false"), "colon", 4, "d", false},
	{fenced("name: n\ndescription: **Bold** text"), "indicator", 3, "**Bold** text", true},
	{fenced("name: n\ndescription: d\nargument-hint: [a] [b]"), "indicator", 4, "d", true},
	{fenced("name: n\ndescription: \"Say \"hi\" now\""), "quote", 3, `Say "hi" now`, true},
	{fenced("name: n\ndescription: \"a\" or \"b\""), "quote", 3, `"a" or "b"`, true},
	{fenced("name: n\ndescription: 'the user's'"), "quote", 3, "the user's", true},
	{fenced("name: n\ndescription: \"C:\\dir\""), "quote", 3, `C:\dir`, true},
	{fenced("description: \"open\nname: n"), "quote", 2, `"open`, false},
	{fenced("name: n\ndescription: one\ntwo three"), "indent", 3, "one two three", false},
	{fenced("name: n\ndescription：中文"), "separator", 3, "中文", true},
	{fenced("name: n\ndescription:text"), "separator", 3, "text", true},
	{fenced("name: n\ndescription: d\nmetadata:\n\ta: b\n\tc: d"), "tab", 5, "d", true},
	{fenced("name: n\ndescription: a\x1bb"), "character", 3, "a\x1bb", false},
	{fenced("name: n\ndescription: a\ndescription: b"), "duplicate", 4, "b", false},
	{fenced("tags: [a, b\nname: n\ndescription: d"), "syntax", 2, "d", false},
	{fenced("name: n\ndescription: d\nloop: &a [*a]"), "limit", 4, "d", false},
}

func TestMistakes(t *testing.T) {
	for _, test := range mistakes {
		f := read(test.text)
		if len(f.Problems) != 1 {
			t.Errorf("%q: got problems %v, want one", test.text, f.Problems)
			continue
		}
		p := f.Problems[0]
		if p.Kind != test.kind || p.Line != test.line || p.Repairable != test.repairable ||
			f.Fields["name"].Text != "n" || f.Fields["description"].Text != test.description {
			t.Errorf("%q: got %+v and data %q", test.text, p, f.Data)
		}
		if start, end := p.Offsets(); p.Repairable {
			repaired := read(test.text[:start] + p.Repair + test.text[end:])
			if len(repaired.Problems) > 0 || !reflect.DeepEqual(repaired.Data, f.Data) {
				t.Errorf("%q: the repair %q leaves %v and data %q", test.text, p.Repair, repaired.Problems, repaired.Data)
			}
		}
	}
}

func TestNoFields(t *testing.T) {
	for text, kind := range map[string]string{
		"":                            "missing",
		"# Title\n\n---\nNote: x\n":   "missing",
		fenced("- a\n- b"):            "not-mapping",
		fenced("just a line of text"): "not-mapping",
	} {
		if f := read(text); len(f.Problems) != 1 || f.Problems[0].Kind != kind || len(f.List) > 0 {
			t.Errorf("%q: got %v and %v, want only %s", text, f.Problems, f.Data, kind)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range mistakes {
		f.Add(test.text)
	}
	f.Add(fenced("a: &x {b: [c, 'd'], ? e}\nf: *x\ng: !!str |\n  h\ni:\n- j: k"))
	f.Fuzz(func(t *testing.T, text string) {
		file := source.FromString("SKILL.md", text)
		got := Read(file)
		if got.BodyStart > len(file.Text) {
			t.Errorf("the body starts at %d, after the end", got.BodyStart)
		}
		for _, p := range got.Problems {
			if start, end := p.Offsets(); start > end || end > len(file.Text) {
				t.Errorf("%s lies at %d to %d", p.Kind, start, end)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text := fenced("name: csv-totals\ndescription: Summarise a CSV file and report the totals of each column. Use when the user asks for " +
		"totals, averages or a quick look at tabular data, or attaches a spreadsheet export.\nlicense: MIT\nmetadata:\n  version: \"1.0\"")
	for b.Loop() {
		read(text)
	}
}
