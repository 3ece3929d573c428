package history

import (
	"slices"
	"testing"
)

const laterRun = `{"version": 2, "command": "run", "failed": [
	{"id": "reflint/stale-count:1a2b", "rule": "reflint/stale-count", "severity": "warn"},
	{"id": "b/owner-must-match", "case": "b", "assertion": "owner-must-match", "severity": "error"}], "cases": [
	{"name": "a", "status": "passed", "fingerprints": {"artifacts folder": "1"}, "assertions": [
		{"id": "file_exists:m.md", "type": "file_exists", "args": {"file": "m.md"}},
		{"id": "file_not_matches:*.md", "type": "file_not_matches", "args": {"file": "*.md"}},
		{"id": "owner-must-match", "type": "file_matches", "args": {"file": "m.md"}}]},
	{"name": "b", "status": "failed", "fingerprints": {"artifacts folder": "2"}, "assertions": [
		{"id": "owner-must-match", "type": "file_matches", "args": {"file": "m.md"}}]}]}`

func TestReqForgeIDsBecomeOurs(t *testing.T) {
	for _, test := range []struct{ stored, want []string }{
		{[]string{"file-exists-a-m.md"}, []string{"a/file_exists:m.md"}},
		{[]string{"regex-must-not"}, []string{"a/file_not_matches:*.md"}},
		{[]string{"glob-a-?"}, []string{"a/file_not_matches:*.md"}},
		{[]string{"owner-must-match"}, []string{"b/owner-must-match"}},
		{[]string{"owner-must-match", "owner"}, []string{"b/owner-must-match", "a/owner-must-match"}},
		{[]string{"ref-lint-L4", "ref-lint-L9"}, []string{"reflint/stale-count:1a2b", "reflint/stale-count"}},
		{[]string{"triggers-should-count", "max-bytes-gone-m.md"}, []string{"triggers-should-count", "max-bytes-gone-m.md"}},
	} {
		var failed []Failure
		for _, id := range test.stored {
			failed = append(failed, Failure{ID: id, Severity: Error})
		}
		all, err := snapshots(projectWith(t, `[{"version": 1, "failed": `+asJSON(failed)+"},"+laterRun+"]"))
		if err != nil {
			t.Fatal(err)
		}
		converted := all[slices.IndexFunc(all, func(s *Snapshot) bool { return s.Number == 1 })]
		var got []string
		for _, f := range converted.Failed {
			got = append(got, f.ID)
			if c := converted.Case(f.Case); c != nil && (c.Status != Failed || c.Assertion(f.Assertion).Tally != Tally{Attempts: 1}) {
				t.Errorf("%v: the case is %+v", test.stored, c)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%v became %v, want %v", test.stored, got, test.want)
		}
	}
}
