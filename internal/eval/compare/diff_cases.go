package compare

import (
	"maps"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
)

func (d *diff) compareCases() {
	last, previous := d.runs[0], d.runs[1]
	for _, c := range last.Cases {
		if c.Ran() {
			d.compareCase(&c)
			continue
		}
		was := previous.Case(c.Name)
		if was != nil {
			d.compareDefinitions(previous, was, &c)
		}
		if c.Status == history.Filtered || c.Status == history.Errored || c.Status == history.Skipped && was != nil && was.Ran() {
			d.skip(result.Check{ID: c.Name, Case: c.Name, Split: c.Split, Path: c.Path, Line: c.Line}, c.Status+" in the last run")
		}
	}
	for _, was := range previous.Cases {
		if last.Case(was.Name) == nil {
			earlier, _ := d.lastVerdict(was.Name)
			hid := slices.ContainsFunc(slices.Concat(earlier.Failed, previous.Failed), func(f history.Failure) bool { return isAbout(f, &was) })
			d.flags(previous, Edit{Span: at(was.Path, was.Line), Kind: "case", ID: was.Name, Split: was.Split, Removed: true, Hid: hid})
		}
	}
}

// lastVerdict returns the latest earlier run in which a case ran. It passes over
// those that filtered it out or could not check it. If there is none, it returns
// the previous run, and whether the case was new or had no output to check.
func (d *diff) lastVerdict(name string) (earlier *history.Snapshot, hasBasis bool) {
	for _, s := range d.runs[1:] {
		if c := s.Case(name); c == nil {
			break
		} else if c.Ran() {
			return s, true
		}
	}
	c := d.runs[1].Case(name)
	return d.runs[1], c == nil || c.Status == history.Skipped
}

func (d *diff) compareCase(c *history.Case) {
	earlier, hasBasis := d.lastVerdict(c.Name)
	failures := failuresOf(d.runs[0], c.Name)
	was := earlier.Case(c.Name)
	if was == nil {
		for _, f := range failures {
			d.failing(f, false)
		}
		return
	}
	caseEdited, edited := d.compareDefinitions(earlier, was, c)
	if !hasBasis {
		for _, f := range failures {
			d.skip(checkOf(d.runs[0], f), "fails, and has not run before: "+f.Message)
		}
		return
	}
	d.compareFindings(earlier, c.Name, !caseEdited)

	before := pair(was.Assertions, c.Assertions)
	for _, a := range c.Assertions {
		old := before[a.ID]
		oldFailure := failureOf(earlier, was, old)
		if f := failureOf(d.runs[0], c, &a); f != nil {
			// An assertion that was not reached shares the failure of its case, if that had one.
			d.failing(*f, oldFailure != nil || old != nil && old.Skipped && was.Status == history.Failed)
		} else if oldFailure != nil && !a.Skipped && !caseEdited && !edited[a.ID] {
			d.passing(earlier, *oldFailure)
		}
	}
}

// compareDefinitions puts each edit of a case before the rules. It returns whether
// they object to one of the case as a whole, and the assertions whose edits they object to.
func (d *diff) compareDefinitions(earlier *history.Snapshot, was, c *history.Case) (caseEdited bool, edited map[string]bool) {
	last := d.runs[0]
	if changes := caseChanges(was, c); len(changes) > 0 {
		hid := c.Ran() && len(failuresOf(last, c.Name)) < len(failuresOf(earlier, c.Name))
		caseEdited = d.flags(earlier, Edit{Span: at(c.Path, c.Line), Kind: "case", ID: c.Name, Split: was.Split, Changes: changes, Hid: hid})
	}
	edited = map[string]bool{}
	before, kept := pair(was.Assertions, c.Assertions), map[string]bool{}
	for _, a := range c.Assertions {
		old := before[a.ID]
		if old == nil {
			continue
		}
		if kept[old.ID] = true; old.Fingerprint() != a.Fingerprint() {
			edited[a.ID] = d.flags(earlier, Edit{
				Span: at(c.Path, a.Line), Kind: "assertion", ID: history.CheckID(c.Name, a.ID), Split: was.Split, Changes: assertionChanges(old, &a),
				Hid: c.Ran() && failureOf(earlier, was, old) != nil && failureOf(last, c, &a) == nil,
			})
		}
	}
	for _, old := range was.Assertions {
		if !kept[old.ID] {
			d.flags(earlier, Edit{
				Span: at(c.Path, c.Line), Kind: "assertion", ID: history.CheckID(c.Name, old.ID), Split: was.Split,
				Removed: true, Hid: failureOf(earlier, was, &old) != nil,
			})
		}
	}
	return caseEdited, edited
}

// pair returns, by the id of each later assertion, the earlier one that it is: one
// that asks for the same, else one with the same id. So order does not matter.
func pair(earlier, later []history.Assertion) map[string]*history.Assertion {
	pairs := map[string]*history.Assertion{}
	taken := make([]bool, len(earlier))
	for _, keyOf := range []func(*history.Assertion) string{(*history.Assertion).Fingerprint, func(a *history.Assertion) string { return a.ID }} {
		free := map[string][]int{}
		for i := range earlier {
			if key := keyOf(&earlier[i]); !taken[i] {
				free[key] = append(free[key], i)
			}
		}
		for _, a := range later {
			if key := keyOf(&a); pairs[a.ID] == nil && len(free[key]) > 0 {
				i := free[key][0]
				pairs[a.ID], taken[i], free[key] = &earlier[i], true, free[key][1:]
			}
		}
	}
	return pairs
}

// failureOf returns the failure of an assertion, which may be nil, or nil.
func failureOf(s *history.Snapshot, c *history.Case, a *history.Assertion) *history.Failure {
	for i, f := range s.Failed {
		if a != nil && f.Case == c.Name && f.Assertion == a.ID {
			return &s.Failed[i]
		}
	}
	return nil
}

// caseChanges leaves out a part that is new, such as a first baseline.
func caseChanges(was, c *history.Case) (changes []ValueChange) {
	if was.Split != c.Split {
		changes = append(changes, ValueChange{"split", was.Split, c.Split})
	}
	for _, part := range slices.Sorted(maps.Keys(was.Fingerprints)) {
		if was.Fingerprints[part] != c.Fingerprints[part] {
			changes = append(changes, ValueChange{part, was.Fingerprints[part], c.Fingerprints[part]})
		}
	}
	return changes
}

func assertionChanges(was, a *history.Assertion) (changes []ValueChange) {
	if was.Type != a.Type {
		changes = append(changes, ValueChange{"type", was.Type, a.Type})
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(was.Args)), maps.Keys(a.Args))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if !reflect.DeepEqual(was.Args[name], a.Args[name]) {
			changes = append(changes, ValueChange{name, was.Args[name], a.Args[name]})
		}
	}
	return changes
}
