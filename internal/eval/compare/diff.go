package compare

import (
	"cmp"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A diff sorts the checks of the last run by what became of them.
type diff struct {
	Comparison
	notCompared []result.Check
	// checked is what the rules on edits found.
	checked engine.Result

	set       *evalset.Set
	runs      series
	checkEdit func(EditFacts) engine.Result
}

func newDiff(set *evalset.Set, runs series, checkEdit func(EditFacts) engine.Result) *diff {
	return &diff{set: set, runs: runs, checkEdit: checkEdit, Comparison: Comparison{
		NewlyFailing: []result.Check{}, NewlyPassing: []result.Check{}, StillFailing: []result.Check{},
		Train: result.Split{Name: cases.Train}, HeldOut: result.Split{Name: cases.HeldOut},
	}}
}

func (d *diff) compare() {
	last, previous := d.runs[0], d.runs[1]
	if last.IsLegacy() != previous.IsLegacy() {
		d.compareAcrossTools(previous, last)
	} else {
		d.compareFindings(previous, "", true)
		d.compareCases()
	}
	d.tally()
}

// compareFindings compares by id the failures of a case, or with "" of no case,
// that are not those of assertions. Unless mayPass, none counts as newly passing.
func (d *diff) compareFindings(earlier *history.Snapshot, caseName string, mayPass bool) {
	before, after := failuresOf(earlier, caseName), failuresOf(d.runs[0], caseName)
	for _, f := range after {
		if f.Assertion == "" {
			d.failing(f, hasID(before, f.ID))
		}
	}
	for _, f := range before {
		if f.Assertion == "" && !hasID(after, f.ID) && mayPass && !d.lostItsCase(earlier, f) {
			d.passing(earlier, f)
		}
	}
}

// lostItsCase reports whether a static finding is about a case that is gone.
func (d *diff) lostItsCase(earlier *history.Snapshot, f history.Failure) bool {
	return slices.ContainsFunc(earlier.Cases, func(c history.Case) bool { return isAbout(f, &c) && d.runs[0].Case(c.Name) == nil })
}

// isAbout reports whether a failure is a case's own, or a static finding with its name as the key.
func isAbout(f history.Failure, c *history.Case) bool {
	return f.Case == c.Name || f.ID == f.Rule+":"+c.Name && f.Path == c.Path
}

// failing notes a failure of the last run.
func (d *diff) failing(f history.Failure, failedBefore bool) {
	if check := checkOf(d.runs[0], f); failedBefore {
		d.StillFailing = append(d.StillFailing, check)
	} else {
		d.NewlyFailing = append(d.NewlyFailing, check)
	}
}

// passing notes an earlier failure that the last run does not have.
func (d *diff) passing(earlier *history.Snapshot, f history.Failure) {
	check := checkOf(earlier, f)
	if f.Rule != "" && f.Assertion == "" {
		// Silenced findings are only counted, since a comment on a finding's line changes its id.
		off, silenced := d.isOff(d.set.Policy.Rule(f.Rule), f.Path), d.runs[0].Silenced[f.Rule] > earlier.Silenced[f.Rule]
		edit := Edit{Span: at(cmp.Or(f.Path, d.set.At().Path), f.Line), Kind: "rule", ID: f.Rule, Split: check.Split, Removed: off, Hid: true}
		if (off || silenced) && d.flags(earlier, edit) {
			return
		}
	}
	d.NewlyPassing = append(d.NewlyPassing, check)
}

// isOff reports whether a rule is known and no longer gives errors or warnings.
func (d *diff) isOff(rule *engine.Rule, path string) bool {
	if rule == nil {
		return false
	}
	severity, _ := d.set.Policy.Severity(rule, path)
	return severity.Below(engine.Warning) && severity != rule.Default
}

// flags reports whether a rule objects to an edit that was made since the earlier run.
func (d *diff) flags(earlier *history.Snapshot, edit Edit) bool {
	edit.SkillChanged = earlier.IsLegacy() || earlier.SkillFingerprint != d.runs[0].SkillFingerprint
	checked := d.checkEdit(EditFacts{edit})
	d.checked.Add(checked)
	flagged := len(checked.Findings)+len(checked.Faults) > 0
	if split := d.split(edit.Split); flagged && edit.Split != "" {
		split.Edited = append(split.Edited, edit.ID)
	}
	return flagged
}

func (d *diff) skip(check result.Check, why string) {
	check.Message = why
	d.notCompared = append(d.notCompared, check)
}

func (d *diff) split(name string) *result.Split {
	if name == cases.HeldOut {
		return &d.HeldOut
	}
	return &d.Train
}

func (d *diff) tally() {
	for _, c := range d.runs[0].Cases {
		split := d.split(c.Split)
		split.Cases++
		if c.Status == history.Passed {
			split.Passed++
		} else if !c.Ran() {
			split.NotRun = append(split.NotRun, c.Name)
		}
		if c.Status == history.Errored {
			d.Errored = append(d.Errored, c.Name)
		}
	}
	for _, check := range d.NewlyFailing {
		if check.Case != "" {
			d.split(check.Split).NewlyFailing++
		}
	}
	for _, check := range d.NewlyPassing {
		if check.Case != "" {
			d.split(check.Split).NewlyPassing++
		}
	}
}

func at(path string, line int) source.Span {
	return source.Span{Path: path, Line: cmp.Or(line, 1), Column: 1}
}
