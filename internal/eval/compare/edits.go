package compare

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An objection is an edit of a check, with what the rules on edits found.
type objection struct {
	Edit
	checked engine.Result
}

// objectsTo reports whether a rule objects to an edit that was made since an earlier snapshot.
func (d *diff) objectsTo(earlier *history.Snapshot, edit Edit) bool {
	edit.SkillChanged = !earlier.HasSkillOf(d.after.Snapshot)
	checked := d.checkEdit(edit)
	if len(checked.Findings)+len(checked.Faults) == 0 {
		return false
	}
	d.objections = append(d.objections, objection{edit, checked})
	return true
}

// compareDefinitions puts each edit of a case before the rules. It returns whether there is any, and a test
// for the assertions, or with "" the case's other checks, whose passing the rules do not let count.
func (d *diff) compareDefinitions(was, now *evidence) (isEdited bool, excused func(assertionID string) bool) {
	objected := map[string]bool{}
	if changes := caseChanges(&was.Case, &now.Case); len(changes) > 0 {
		hid := now.Ran() && was.Ran() && (len(now.failures) < len(was.failures) || hasRisen(was.Tally, now.Tally))
		edit := Edit{Span: d.at(now.Path, now.Line), Kind: "case", ID: now.Name, Split: was.Split, Changes: changes, Hid: hid}
		objected[""] = d.objectsTo(was.from, edit)
	}
	earlier := pair(was.Assertions, now.Assertions)
	for _, edit := range d.dilutions(was, now, earlier) {
		if d.objectsTo(was.from, edit) {
			objected[""] = true
		}
	}
	kept := map[string]bool{}
	for _, a := range now.Assertions {
		old := earlier[a.ID]
		if old == nil {
			continue
		}
		kept[old.ID] = true
		if old.Fingerprint() != a.Fingerprint() {
			objected[a.ID] = d.objectsTo(was.from, Edit{
				Span: d.at(now.Path, a.Line), Kind: "assertion", ID: history.CheckID(now.Name, a.ID), Split: was.Split,
				Changes: assertionChanges(old, &a), Hid: now.Ran() && was.failureOf(old) != nil && now.failureOf(&a) == nil,
			})
		}
	}
	for _, old := range was.Assertions {
		if !kept[old.ID] {
			d.objectsTo(was.from, Edit{
				Span: d.at(now.Path, now.Line), Kind: "assertion", ID: history.CheckID(now.Name, old.ID), Split: was.Split,
				Removed: true, Hid: was.failureOf(&old) != nil,
			})
		}
	}
	return !asksTheSame(&was.Case, &now.Case), func(id string) bool { return objected[""] || objected[id] }
}

// hasRisen reports that a check which sometimes failed always passes.
func hasRisen(was, now history.Tally) bool {
	return was.Passes < was.Attempts && now.Passes == now.Attempts
}

// isHiddenBySettings reports whether an earlier failure went away along with a change to
// its rule's severity or parameters, or to what is silenced, and a rule objects to that.
func (d *diff) isHiddenBySettings(earlier *history.Snapshot, f history.Failure) bool {
	edit := Edit{Span: d.at(f.Path, f.Line), Kind: "rule", ID: f.Rule, Split: d.checkOf(earlier, f).Split, Hid: true}
	rule := d.set.Policy.Rule(f.Rule)
	edit.Removed = d.isOff(rule, edit.Path)
	// Silenced findings are only counted, since a comment on a finding's line changes its id.
	if edit.Removed || d.after.Silenced[f.Rule] > earlier.Silenced[f.Rule] {
		return d.objectsTo(earlier, edit)
	}
	edit.Kind, edit.Changes = "parameter", d.parameterChanges(earlier, rule)
	return len(edit.Changes) > 0 && d.objectsTo(earlier, edit)
}

// isOff reports whether a rule is known and no longer gives errors or warnings.
func (d *diff) isOff(rule *engine.Rule, path string) bool {
	if rule == nil {
		return false
	}
	severity, _ := d.set.Policy.Severity(rule, path)
	return severity.Below(engine.Warning) && severity != rule.Default
}

func (d *diff) parameterChanges(earlier *history.Snapshot, rule *engine.Rule) (changes []ValueChange) {
	if rule == nil || earlier.Parameters == nil || d.after.Parameters == nil {
		return nil
	}
	read, _ := d.set.Policy.ParamsOf(rule) // A rule that does not compile stops the command that checks it.
	for _, param := range read {
		valueIn := func(s *history.Snapshot) any {
			return cmp.Or(s.Parameters[evalset.ParameterKey(param)], history.Storable(param.Default))
		}
		before, after := valueIn(earlier), valueIn(d.after.Snapshot)
		if !history.IsSameValue(before, after) {
			changes = append(changes, ValueChange{param.Name, before, after})
		}
	}
	return changes
}

// pair returns, by the id of each later assertion, the earlier one that it is: one
// that asks for the same, else one with the same id. So order does not matter.
func pair(earlier, later []history.Assertion) map[string]*history.Assertion {
	pairs := map[string]*history.Assertion{}
	taken := make([]bool, len(earlier))
	idOf := func(a *history.Assertion) string { return a.ID }
	for _, keyOf := range []func(*history.Assertion) string{(*history.Assertion).Fingerprint, idOf} {
		free := map[string][]int{}
		for i := range earlier {
			if !taken[i] {
				key := keyOf(&earlier[i])
				free[key] = append(free[key], i)
			}
		}
		for _, a := range later {
			key := keyOf(&a)
			if pairs[a.ID] != nil || len(free[key]) == 0 {
				continue
			}
			i := free[key][0]
			free[key] = free[key][1:]
			pairs[a.ID], taken[i] = &earlier[i], true
		}
	}
	return pairs
}

// caseChanges leaves out a part that is new, such as a first baseline, and the content of files that one side did not read.
func caseChanges(was, c *history.Case) (changes []ValueChange) {
	add := func(name string, before, after any) {
		if before != after {
			changes = append(changes, ValueChange{name, before, after})
		}
	}
	add("split", was.Split, c.Split)
	add("passRate", cmp.Or(was.PassRate, 1), cmp.Or(c.PassRate, 1))
	add("minScore", cmp.Or(was.MinScore, 1), cmp.Or(c.MinScore, 1))
	for _, part := range slices.Sorted(maps.Keys(was.Fingerprints)) {
		isUnread := c.Fingerprints[part] == "" && slices.Contains([]string{history.FixturesPart, history.ScriptsPart, history.WorldPart}, part)
		if !isUnread {
			add(part, was.Fingerprints[part], c.Fingerprints[part])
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

// at returns the place that a snapshot names, or else that of the skill.
func (d *diff) at(stored string, line int) source.Span {
	return source.Span{Path: cmp.Or(d.set.FromStored(stored), d.set.At().Path), Line: cmp.Or(line, 1), Column: 1}
}
