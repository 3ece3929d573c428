package glob

import "testing"

func TestSetGoesByTheLastPatternThatMatches(t *testing.T) {
	set := Set{"**/*.md", "!drafts", "./drafts/keep.md", "/LICENSE"}
	for name, want := range map[string]bool{
		"a/b.md": true, "drafts/a/b.md": false, "drafts/keep.md": true, "LICENSE": true, "a/LICENSE": false, "drafts.md": true,
	} {
		if set.Has(name) != want {
			t.Errorf("Has(%q) is not %t", name, want)
		}
	}
}
