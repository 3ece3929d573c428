package skillparse

import (
	"reflect"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func fileOf(text string) *File {
	file := source.FromString("SKILL.md", text)
	return NewFile("folder", file, frontmatter.Read(file))
}

func parse(d Dialect, block string) (Mapping, Fault) {
	return d.Parse(fileOf("---\n"+block+"\n---\n"), block)
}

func TestEachOptionOfADialectChangesWhatItAccepts(t *testing.T) {
	for _, test := range []struct {
		block            string
		accepts, refuses Dialect
		line             int
	}{
		{block: "a: 1\na: 2", refuses: Dialect{UniqueKeys: true}, line: 3},
		{block: "a: !mine b", refuses: Dialect{KnownTags: true}, line: 2},
		{block: "a: \"b\nc\"", refuses: Dialect{Strict: true}, line: 3},
		{block: "a: [b,\nc]", refuses: Dialect{Strict: true}, line: 3},
		{block: "a: b\nc: d\u0080", accepts: Dialect{Modern: true, Controls: true}, line: 3},
	} {
		if _, fault := parse(test.accepts, test.block); fault.Stage != NoFault {
			t.Errorf("%+v refuses %q: %s", test.accepts, test.block, fault.Text)
		}
		if _, fault := parse(test.refuses, test.block); fault.Stage != YAML || fault.Line != test.line {
			t.Errorf("%+v on %q: got %+v, want a fault in line %d", test.refuses, test.block, fault, test.line)
		}
	}
}

func TestGetGivesAValueAsJavaScriptSeesIt(t *testing.T) {
	for _, test := range []struct {
		dialect Dialect
		block   string
		want    any
		text    string
	}{
		{block: "a: ~"},
		{block: "a: True", want: true, text: "true"},
		{block: "a: yes", want: "yes", text: "yes"},
		{block: "a: 1.10", want: 1.1, text: "1.1"},
		{block: "a: 0x10", want: 16.0, text: "16"},
		{block: "a: '1.10'", want: "1.10", text: "1.10"},
		{block: "a: [b, 2]", want: []any{"b", 2.0}, text: "b,2"},
		{block: "a: {b: c}", want: Object{}, text: "[object Object]"},
		{block: "a: first\na: last", want: "last", text: "last"},
		{block: "a: 2026-01-31", want: "2026-01-31", text: "2026-01-31"},
		{dialect: Dialect{LegacyTypes: true}, block: "a: 2026-01-31", want: Object{}, text: "[object Object]"},
		{block: "<<: {a: b}"},
		{dialect: Dialect{Merges: true}, block: "<<: {a: b}", want: "b", text: "b"},
		{dialect: Dialect{Modern: true}, block: `a: "\ud83d\ude00"`, want: "😀", text: "😀"},
	} {
		fields, fault := parse(test.dialect, test.block)
		got := fields.Get("a")
		if fault.Stage != NoFault || !reflect.DeepEqual(got, test.want) || String(got) != test.text {
			t.Errorf("%q: got %#v, as text %q, with fault %+v", test.block, got, String(got), fault)
		}
	}
}
