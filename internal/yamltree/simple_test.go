package yamltree

import (
	"reflect"
	"testing"
)

var simpleSamples = []string{
	"name: csv-report\ndescription: 汇总 each column, [quickly]; see a:b.\nlicense: 'MIT: \"x\"'\nhint: \"it's # here\"\n",
	"a: >-\n  one # two\n  three\nb: |\n    c: d\n    e\nf: true\n",
	"metadata:\n  version: 1.2.3\n  tags:\n    - a\n    - 'b'\n  deep:\n   er: |-\n    x\nz: y\n",
}

func TestCommonFrontmatterTakesTheShortCut(t *testing.T) {
	for _, sample := range simpleSamples {
		if parseSimple(sample) == nil {
			t.Errorf("%q was left to the library", sample)
		}
	}
}

// FuzzSimple holds the short cut to the library's result.
func FuzzSimple(f *testing.F) {
	for _, seed := range append(simpleSamples, "a: no\ny: on\n", "a: True\n", "a: b\n  c\n", "a: b\na: ''\n", "a: e5\n", "a: b \n", "a: \" b \"\n",
		"a: NaN\n", "a:\n  - b\n   c\n", "a: >\n  b\n   c\n", "a: |\n  b\n\n", "a:\n    b: c\n  d: e\n", " a: b\n", "\n") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := parseSimple(text); got != nil {
			if want, err := parseAny(text); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %#v, want %#v (%v)", got, want, err)
			}
		}
	})
}
