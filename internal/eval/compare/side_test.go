package compare

import (
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/history"
)

// taken returns a snapshot of a skill with one case, which asks for a text.
func taken(skill, mode, status, expect string, passes, attempts int) *history.Snapshot {
	tally := history.Tally{Passes: passes, Attempts: attempts}
	assertion := history.Assertion{ID: "a", Type: "contains", Args: map[string]any{"expect": expect}, Tally: tally}
	return &history.Snapshot{SkillFingerprint: skill, Mode: mode, Cases: []history.Case{
		{Name: "c", Status: status, Tally: tally, Assertions: []history.Assertion{assertion}},
	}}
}

func TestWhichRunsAddUp(t *testing.T) {
	live := taken("one", "live", history.Failed, "x", 3, 5)
	for _, test := range []struct {
		name        string
		newestFirst []*history.Snapshot
		passes, of  int
	}{
		{"live runs", []*history.Snapshot{live, live}, 6, 10},
		{"not those of another skill", []*history.Snapshot{live, taken("two", "live", history.Passed, "x", 5, 5)}, 3, 5},
		{"not those of another assertion", []*history.Snapshot{live, taken("one", "live", history.Passed, "y", 5, 5)}, 3, 5},
		{"not a recording of one of them", []*history.Snapshot{taken("one", "offline", history.Failed, "x", 0, 1), live}, 3, 5},
		{"a recording of another", []*history.Snapshot{taken("one", "offline", history.Passed, "x", 1, 1), live}, 4, 6},
		{"past a stale recording", []*history.Snapshot{taken("one", "offline", history.Stale, "x", 0, 0), live}, 3, 5},
		{"not past an edit of the case", []*history.Snapshot{taken("one", "live", history.Filtered, "y", 0, 0), live}, 0, 0},
		{"not past an error", []*history.Snapshot{taken("one", "live", history.Errored, "x", 0, 0), live}, 0, 0},
	} {
		e := newSide(test.newestFirst, ifStillTrue).evidenceOn("c")
		if want := (history.Tally{Passes: test.passes, Attempts: test.of}); e.Tally != want || e.Assertions[0].Tally != want {
			t.Errorf("%s: the case has %v and its assertion %v, want %v", test.name, e.Tally, e.Assertions[0].Tally, want)
		}
	}
}

func TestASeriesReachesPastManyChecksOfOneSkill(t *testing.T) {
	var s series
	for range 50 {
		s.add(taken("new", "offline", history.Passed, "x", 1, 1), 3)
	}
	s.add(taken("old", "offline", history.Passed, "x", 1, 1), 3)
	s.add(taken("new", "offline", history.Passed, "x", 1, 1), 3)
	if len(s.present) != 3 || len(s.earlier) != 2 || s.earlier[0].SkillFingerprint != "old" {
		t.Errorf("it has %d of the present skill and %d earlier ones", len(s.present), len(s.earlier))
	}
}
