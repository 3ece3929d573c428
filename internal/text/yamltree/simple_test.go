package yamltree

import (
	"math/rand/v2"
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
	f.Fuzz(func(t *testing.T, text string) { compareWithLibrary(t, text) })
}

// Changing bytes at random seldom gives a nested document, so these are put together line by line.
func TestSimpleOnGeneratedLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	taken := 0
	for range 100_000 {
		text := "top:" + pick("", "", " >", " |-", " x") + "\n"
		for range 1 + random.IntN(4) {
			text += pick("", "  ", "  ", "  ", "   ", "    ") + pick("a:", "b:", "a:", "-", "-", "c", "y:", "#", "---") +
				pick("", "", " b", " b", " 周报", " 'b'", ` "b"`, " 1.2.3", " true", " >-", " |", " b ", " b: c", " - b", " [b]", " ''") + "\n"
		}
		if compareWithLibrary(t, text) {
			taken++
		}
	}
	if taken < 1000 {
		t.Errorf("only %d documents took the short cut", taken)
	}
}

// compareWithLibrary reports whether the short cut read the text, and fails the test if it did so wrongly.
func compareWithLibrary(t *testing.T, text string) bool {
	got := parseSimple(text)
	if got == nil {
		return false
	}
	if want, err := parseAny(text); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: got %#v, want %#v (%v)", text, got, want, err)
	}
	return true
}
