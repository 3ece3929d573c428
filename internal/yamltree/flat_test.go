package yamltree

import (
	"reflect"
	"testing"
)

const flatSample = "name: csv-report\ndescription: 汇总 each column, [quickly]; see a:b.\nlicense: 'MIT: \"x\"'\nhint: \"it's # here\"\n"

func TestFlatFrontmatterTakesTheShortCut(t *testing.T) {
	if parseFlat(flatSample) == nil {
		t.Error("the sample was left to the library")
	}
}

// FuzzFlat holds the short cut to the library's result.
func FuzzFlat(f *testing.F) {
	for _, seed := range []string{flatSample, "a: no\ny: on", "a: True\n", "a: b\n  c\n", "a: b\na: ''\n", "a: e5\n", "a: b \n", "a: \" b \"", "a: NaN\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := parseFlat(text); got != nil {
			if want, err := parseAny(text); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %#v, want %#v (%v)", got, want, err)
			}
		}
	})
}
