package compare

import (
	"context"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
)

// The values of [Comparison.Outdated].
const (
	theSkill        = "the skill"
	theHeldOutCases = "the held-out cases"
)

// outdated names what is no longer as the later side saw it.
func outdated(ctx context.Context, cfg *config.Config, set *evalset.Set, last *side) (what []string, err error) {
	if set.Skill == nil || last.ListsOnlyFailures {
		return nil, nil
	}
	all, err := set.Cases()
	if err != nil {
		return nil, err
	}
	heldOut := slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool {
		was := last.evidenceOn(c.Name)
		return c.Split != cases.HeldOut && (was == nil || was.Split != cases.HeldOut)
	})
	now := set.NewSnapshot(last.Command, all)
	now.Agent = last.Agent
	if err := runner.Describe(ctx, cfg, set, now, all, heldOut); err != nil {
		return nil, err
	}

	hasOtherSkills := func(c history.Case) bool {
		was := last.evidenceOn(c.Name)
		return was != nil && !c.HasSkillsOf(&was.Case)
	}
	if last.SkillFingerprint != "" && now.SkillFingerprint != last.SkillFingerprint || slices.ContainsFunc(now.Cases, hasOtherSkills) {
		what = append(what, theSkill)
	}
	isEdited := func(c history.Case) bool {
		was := last.evidenceOn(c.Name)
		return was == nil || !asksTheSame(&was.Case, &c)
	}
	isGone := func(was *evidence) bool { return was.Split == cases.HeldOut && !slices.ContainsFunc(all, was.isOn) }
	if slices.ContainsFunc(now.Cases, isEdited) || slices.ContainsFunc(last.cases, isGone) {
		what = append(what, theHeldOutCases)
	}
	return what, nil
}

// isOn reports that evidence is on a case. Its further recordings have their models after its name.
func (e *evidence) isOn(c *cases.Case) bool {
	return e.Name == c.Name || strings.HasPrefix(e.Name, c.Name+" (")
}
