package tomltree

import (
	"io/fs"
	"reflect"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/rulepacks"
)

// This is the test that lets the engine read the built-in packs with ParseTested.
func TestBuiltinPacksGiveTheSameTreeUnchecked(t *testing.T) {
	names, err := fs.Glob(rulepacks.FS, "*.toml")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d packs: %v", len(names), err)
	}
	for _, name := range names {
		raw, _ := rulepacks.FS.ReadFile(name)
		file := source.New(name, raw)
		if checked, err := Parse(file); err != nil {
			t.Error(err)
		} else if !reflect.DeepEqual(ParseTested(file), checked) {
			t.Errorf("%s has TOML that ParseTested reads differently", name)
		}
	}
}
