package compare

import (
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
)

// The values of [Comparison.Outdated].
const (
	theSkill        = "the skill"
	theHeldOutCases = "the held-out cases"
)

// outdated names what is no longer as the later side saw it.
func outdated(set *evalset.Set, last *side) (what []string, err error) {
	if set.Skill == nil || last.ListsOnlyFailures {
		return nil, nil
	}
	all, err := set.Cases()
	if err != nil {
		return nil, err
	}
	now := set.NewSnapshot(last.Command, all)
	if last.SkillFingerprint != "" && now.SkillFingerprint != last.SkillFingerprint {
		what = append(what, theSkill)
	}
	isEdited := func(c *cases.Case) bool {
		was := last.evidenceOn(c.Name)
		if was == nil {
			return c.Split == cases.HeldOut
		}
		isHeldOut := c.Split == cases.HeldOut || was.Split == cases.HeldOut
		return isHeldOut && !asksTheSame(&was.Case, new(now.Describe(c, "")))
	}
	isGone := func(was *evidence) bool { return was.Split == cases.HeldOut && !slices.ContainsFunc(all, was.isOn) }
	if slices.ContainsFunc(all, isEdited) || slices.ContainsFunc(last.cases, isGone) {
		what = append(what, theHeldOutCases)
	}
	return what, nil
}

// isOn reports that evidence is on a case. Its further recordings have their models after its name.
func (e *evidence) isOn(c *cases.Case) bool {
	return e.Name == c.Name || strings.HasPrefix(e.Name, c.Name+" (")
}
