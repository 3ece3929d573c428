package since

import (
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func (c *comparison) compareFindings() {
	isUncompared, isUnread := c.uncomparedFindings(), c.unreadNow()
	fresh := slices.DeleteFunc(c.after.checks.Findings, isUncompared)
	mended := slices.DeleteFunc(c.before.checks.Findings, isUncompared)
	fresh, mended = c.unmatched(fresh, mended)
	// A finding is not new because its line was reworded, although that changes its fingerprint.
	for _, findings := range [][]result.Finding{fresh, mended} {
		for i := range findings {
			findings[i].Fingerprint = ""
		}
	}
	fresh, mended = c.unmatched(fresh, mended)

	for _, f := range fresh {
		owner := c.at(c.ownerOf(f.Path))
		owner.New = append(owner.New, brief(f))
	}
	for _, f := range mended {
		if owner := c.ownerOf(f.Path); !c.isGone(owner) && !isUnread[f.Path] {
			c.at(owner).Mended = append(c.at(owner).Mended, brief(f))
		}
	}
}

// uncomparedFindings returns a test for the findings of a rule that is waived, or that could
// not run there on one side. Those would look new or mended, and be neither.
func (c *comparison) uncomparedFindings() func(result.Finding) bool {
	const anyRule = "lint"
	type place struct{ rule, owner string }
	isFaulty, rules := map[place]bool{}, map[string]bool{}
	for _, fault := range slices.Concat(c.before.checks.Faults, c.after.checks.Faults) {
		for _, at := range fault.Paths {
			owner := c.ownerOf(at)
			if fault.Rule == anyRule && !c.isSkill(owner) && c.project.IsFolder(at) {
				continue // The folder held no skill.
			}
			isFaulty[place{fault.Rule, owner}], rules[fault.Rule] = true, true
			if !c.isSkill(owner) { // A rule on a catalog or a plugin may report anywhere.
				isFaulty[place{rule: fault.Rule}] = fault.Rule != anyRule
			}
		}
	}
	if len(rules) > 0 {
		c.leaveOut("the findings of %s, where that could not run on one side", source.Some(slices.Sorted(maps.Keys(rules)), 5))
	}
	return func(f result.Finding) bool {
		owner := c.ownerOf(f.Path)
		return isFaulty[place{f.Rule, owner}] || isFaulty[place{anyRule, owner}] || isFaulty[place{rule: f.Rule}] ||
			slices.Contains(c.Waived, f.Rule)
	}
}

// unreadNow returns the files that can no longer be read, whose findings are hidden and not mended.
func (c *comparison) unreadNow() map[string]bool {
	isUnread := map[string]bool{}
	for _, f := range c.before.checks.Findings {
		if _, isKnown := isUnread[f.Path]; !isKnown && c.project.IsFile(f.Path) {
			_, err := c.project.ReadFile(f.Path)
			isUnread[f.Path] = err != nil && c.changes.Differs(f.Path)
		}
		if isUnread[f.Path] {
			c.leaveOut("the findings in %s, which cannot be read now", f.Path)
		}
	}
	return isUnread
}

// unmatched pairs findings as a baseline does, and returns those of each side that are left over.
func (c *comparison) unmatched(after, before []result.Finding) (fresh, mended []result.Finding) {
	entries := make([]result.Accepted, len(before))
	for i, f := range before {
		entries[i] = entryOf(f)
	}
	matcher := baseline.Matcher{Project: c.project, Real: func(path string) string { return path }}
	matched, left := matcher.Match(after, entries)
	for i, f := range after {
		if !matched[i] {
			fresh = append(fresh, f)
		}
	}
	for _, f := range before { // The entries that are left have kept their order.
		if len(left) > 0 && left[0] == entryOf(f) {
			mended, left = append(mended, f), left[1:]
		}
	}
	return fresh, mended
}

func entryOf(f result.Finding) result.Accepted {
	return result.Accepted{
		Rule: f.Rule, Path: f.Path, Fingerprint: f.Fingerprint, Item: f.Item, Severity: f.Severity, Message: f.BaselineMessage(),
	}
}

func brief(f result.Finding) result.BriefFinding {
	return result.BriefFinding{Rule: f.Rule, Severity: f.Severity, Path: f.Path, Line: f.Line, Message: f.Message}
}
