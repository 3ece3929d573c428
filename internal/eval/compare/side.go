package compare

import (
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
)

// A side is one end of a comparison: its newest snapshot, with all that older ones add to it.
type side struct {
	*history.Snapshot
	cases   []*evidence
	prompts []history.Prompt
}

// Evidence is what the runs of one version of a case showed on one version of the skill.
type evidence struct {
	// Case has the counts of all those runs.
	history.Case
	// from is the newest snapshot that has them.
	from     *history.Snapshot
	failures []history.Failure
	// isRepeated reports that some command ran the case more than once, and
	// isFlaky that it passed in one snapshot and failed in another.
	isRepeated, isFlaky bool
}

// newSide joins snapshots, the newest first. Where the newest has no verdict on a case,
// the newest that standsIn for it is taken.
func newSide(snapshots []*history.Snapshot, standsIn func(unchecked, older *history.Case) bool) *side {
	s := &side{Snapshot: snapshots[0], prompts: pooledPrompts(snapshots)}
	for i := range s.Cases {
		newest, rest := &s.Cases[i], snapshots
		for j, snapshot := range snapshots {
			older := snapshot.Case(newest.Name)
			if older == nil {
				break
			}
			if older.Ran() {
				if j > 0 && standsIn(newest, older) {
					rest = snapshots[j:]
				}
				break
			}
		}
		s.cases = append(s.cases, pooled(newest.Name, rest))
	}
	return s
}

func always(_, _ *history.Case) bool { return true }

// ifStillTrue lets a run of the present skill stand in for a case that was since left out, or
// checked only on a recording of an earlier one.
func ifStillTrue(unchecked, older *history.Case) bool {
	return (unchecked.Status == history.Filtered || unchecked.Status == history.Stale) && asksTheSame(older, unchecked)
}

// pooled adds up the live runs that a case had, unchanged, with the skill of the first snapshot. A recording
// repeats what a live run showed, so it counts only if no live run is known to have ended as it did.
func pooled(name string, snapshots []*history.Snapshot) *evidence {
	first := snapshots[0]
	newest := first.Case(name)
	e := &evidence{Case: *newest, from: first}
	if !newest.Ran() {
		e.failures = failuresOf(first, name)
		return e
	}
	var counted []*history.Snapshot
	for _, s := range snapshots {
		c := s.Case(name)
		if c == nil || !s.HasSkillOf(first) || !asksTheSame(c, newest) {
			break
		}
		if s.Mode == runner.Live && c.Ran() {
			counted = append(counted, s)
		}
	}
	if !slices.ContainsFunc(counted, func(s *history.Snapshot) bool { return s.Case(name).Status == newest.Status }) {
		counted = slices.Insert(counted, 0, first)
	}
	e.Tally, e.Assertions = history.Tally{}, slices.Clone(newest.Assertions)
	for i := range e.Assertions {
		e.Assertions[i].Tally = history.Tally{}
	}
	e.failures = failuresOf(first, name)
	for _, s := range counted {
		e.add(s)
	}
	return e
}

func (e *evidence) add(s *history.Snapshot) {
	c := s.Case(e.Name)
	e.Tally = sum(e.Tally, c.Tally)
	e.isRepeated = e.isRepeated || c.Attempts > 1
	e.isFlaky = e.isFlaky || c.Status != e.Status
	same := pair(c.Assertions, e.Assertions)
	for i, a := range e.Assertions {
		e.Assertions[i].Tally = sum(a.Tally, same[a.ID].Tally)
	}
	for _, f := range failuresOf(s, e.Name) {
		if f.Assertion != "" && !hasID(e.failures, f.ID) {
			e.failures = append(e.failures, f)
		}
	}
}

// pooledPrompts adds up what was measured of each prompt with the skill of the first snapshot.
// An estimate and a model's choice, which is cached, come out the same each time.
func pooledPrompts(snapshots []*history.Snapshot) []history.Prompt {
	first := snapshots[0]
	prompts := slices.Clone(first.Prompts)
	for _, s := range snapshots[1:] {
		if first.Agent == "" || !s.HasSkillOf(first) {
			break
		}
		older := byFingerprint(s.Prompts)
		for i, p := range prompts {
			prompts[i].Tally = sum(p.Tally, older[p.Fingerprint].Tally)
		}
	}
	return prompts
}

func byFingerprint(prompts []history.Prompt) map[string]history.Prompt {
	found := map[string]history.Prompt{}
	for _, p := range prompts {
		found[p.Fingerprint] = p
	}
	return found
}

func sum(a, b history.Tally) history.Tally {
	return history.Tally{Passes: a.Passes + b.Passes, Attempts: a.Attempts + b.Attempts}
}

// asksTheSame reports that a case was not edited. A first baseline is no edit.
func asksTheSame(was, now *history.Case) bool {
	fingerprintsOf := func(c *history.Case) map[string]int {
		counts := map[string]int{}
		for _, assertion := range c.Assertions {
			counts[assertion.Fingerprint()]++
		}
		return counts
	}
	return len(caseChanges(was, now)) == 0 && maps.Equal(fingerprintsOf(was), fingerprintsOf(now))
}

// evidenceOn returns the evidence on the case with a name, or nil.
func (s *side) evidenceOn(name string) *evidence {
	for _, e := range s.cases {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// failureOf returns the failure of an assertion, which may be nil, or nil. A miss is one
// even if the case's score allows for it.
func (e *evidence) failureOf(a *history.Assertion) *history.Failure {
	if a == nil {
		return nil
	}
	for i, f := range e.failures {
		if f.Assertion == a.ID {
			return &e.failures[i]
		}
	}
	if e.MinScore > 0 && a.HasMiss() {
		return &history.Failure{Severity: history.Warn, Message: "it is not met, which the case's minScore allows for"}
	}
	return nil
}

// isUnanimous reports that all runs ended alike in every check.
func (e *evidence) isUnanimous() bool {
	varies := func(a history.Assertion) bool { return !a.Rate().IsUnanimous() }
	return e.Rate().IsUnanimous() && !slices.ContainsFunc(e.Assertions, varies)
}

// failuresOf returns the failures of a case, or with "" those that belong to none.
func failuresOf(s *history.Snapshot, caseName string) []history.Failure {
	return slices.DeleteFunc(slices.Clone(s.Failed), func(f history.Failure) bool { return f.Case != caseName })
}

func hasID(failures []history.Failure, id string) bool {
	return slices.ContainsFunc(failures, func(f history.Failure) bool { return f.ID == id })
}
