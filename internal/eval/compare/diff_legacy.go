package compare

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/history"
)

// compareAcrossTools compares a snapshot of skill-eval with one of skillcheck, in
// either order, through the ids that skill-eval has for each check.
func (d *diff) compareAcrossTools(previous, last *history.Snapshot) {
	matched := make([]bool, len(previous.Failed))
	for _, f := range last.Failed {
		// A failure under a shared id is used up by one check, so that it cannot cover for another.
		failedBefore, usedOne := false, false
		for i, old := range previous.Failed {
			id, same := commonID(f.LegacyIDs, old.LegacyIDs)
			if shared := history.IsSharedLegacyID(id); same && (!shared || last.IsLegacy() || !matched[i] && !usedOne) {
				matched[i], failedBefore, usedOne = true, true, usedOne || shared
			}
		}
		if len(f.LegacyIDs) == 0 {
			d.skip(checkOf(last, f), "skill-eval did not check this: "+f.Message)
		} else {
			d.failing(f, failedBefore)
		}
	}
	for i, old := range previous.Failed {
		switch {
		case matched[i] || slices.ContainsFunc(last.Failed, func(f history.Failure) bool { return isSameCheck(f, old) }):
		case len(old.LegacyIDs) == 0:
			d.skip(checkOf(previous, old), "skill-eval does not check this")
		case previous.IsLegacy():
			d.resolveLegacy(previous, old)
		default:
			d.passing(previous, old)
		}
	}
}

// resolveLegacy finds out whether a failure that skill-eval recorded was fixed, or its check deleted.
func (d *diff) resolveLegacy(previous *history.Snapshot, old history.Failure) {
	last := d.runs[0]
	for _, c := range last.Cases {
		for _, a := range c.Assertions {
			if _, same := commonID(c.LegacyIDsOf(&a), old.LegacyIDs); !same {
				continue
			}
			old.Case, old.Path, old.Line = c.Name, c.Path, a.Line
			if slices.Contains(a.LegacyIDs, old.ID) {
				old.ID = history.CheckID(c.Name, a.ID)
			}
			if c.Ran() && !a.Skipped {
				d.NewlyPassing = append(d.NewlyPassing, checkOf(last, old))
			} else {
				d.skip(checkOf(last, old), c.Status+" in the last run")
			}
			return
		}
	}
	if history.IsStaticLegacyID(old.ID) || !d.flags(previous, Edit{Span: at(d.set.File("cases.json"), 1), Kind: "assertion", ID: old.ID, Removed: true, Hid: true}) {
		d.passing(previous, old)
	}
}

func commonID(a, b []string) (string, bool) {
	if i := slices.IndexFunc(a, func(id string) bool { return slices.Contains(b, id) }); i >= 0 {
		return a[i], true
	}
	return "", false
}

// isSameCheck reports whether two failures are of one check, whichever tool recorded them.
func isSameCheck(a, b history.Failure) bool {
	if a.ID == b.ID {
		return true
	}
	// Only a failure of skill-eval has no path.
	_, same := commonID(a.LegacyIDs, b.LegacyIDs)
	return same && (a.Path == "") != (b.Path == "")
}
