package datafile

import (
	"reflect"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

func mustParseTree(t *testing.T, path, text string) *tree.Field {
	t.Helper()
	root, err := ParseTree(source.FromString(path, text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestEachFormatGivesTheSameTree(t *testing.T) {
	want := map[string]any{"version": 1.1, "day": "2024-01-02", "tags": []any{"a", 2, true}}
	for path, text := range map[string]string{
		"a.json": "{\"day\": \"2024-01-02\",\n\"version\": 1.10,\n\"tags\": [\"a\", 2, true]}",
		"a.yaml": "day: 2024-01-02\nversion: 1.10\ntags: [\"a\", 2, true]\n",
		"a.toml": "day = 2024-01-02\nversion = 1.10\ntags = [\"a\", 2, true]\n",
	} {
		root := mustParseTree(t, path, text)
		if !reflect.DeepEqual(root.Value, want) {
			t.Errorf("%s: the data is %#v", path, root.Value)
		}
		version, tags := root.Fields["version"], root.Fields["tags"]
		if !version.Present || version.Text != "1.10" || version.Type != tree.Number || version.Key.Line != 2 {
			t.Errorf("%s: version is %+v", path, version)
		}
		if tags.Type != tree.List || tags.Style != "flow" || tags.Source() != `["a", 2, true]` {
			t.Errorf("%s: tags is %+v", path, tags)
		}
		if first := tags.List[0]; first.Text != "a" || first.Written != `"a"` || first.Style != "double" || first.Line != 3 {
			t.Errorf("%s: the first tag is %+v", path, first)
		}
	}
}

func TestAliasesAndMergesLeadToWhereAValueIsWritten(t *testing.T) {
	root := mustParseTree(t, "a.yaml", "base: &b {x: 1, y: 2}\ncopy: *b\nmixed: {<<: *b, y: 3}\n")
	if x := root.Fields["copy"].Fields["x"]; x.Line != 1 {
		t.Errorf("x is on line %d", x.Line)
	}
	if got := root.Value.(map[string]any)["mixed"]; !reflect.DeepEqual(got, map[string]any{"x": 1, "y": 3}) {
		t.Errorf("mixed = %v", got)
	}
}

func TestANodeOfYAMLCoversOnlyWhatIsWrittenAsItReads(t *testing.T) {
	root, err := Parse(source.FromString("a.yaml", "plain: 1.10\nquoted: 'a'\nanchor: &x 1\nalias: *x\nlist: [a]\n"))
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{"plain": "1.10", "quoted": "'a'", "anchor": "", "alias": "", "list": ""} {
		if got := root.Get(key).Source(); got != want {
			t.Errorf("%s covers %q, want %q", key, got, want)
		}
	}
}
