package lint

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// gather returns the findings that are this run's to report, and that no comment silences.
func (c *checker) gather(ctx context.Context, ofSkills []*checkedSkill, ofCatalogs []checkedCatalog) checked {
	var all checked
	byDir := map[string]*checkedSkill{}
	for _, one := range ofSkills {
		byDir[one.skill.Dir] = one
	}
	for _, one := range ofCatalogs {
		if c.run.share.ownsUnread(one.catalog) {
			all.Add(one.OnUnread)
			all.onCheckout = append(all.onCheckout, one.OnCheckout...)
		}
		rest := c.distribute(one.OnSkills, byDir)
		if c.run.share.ownsCatalog(c.group, one.catalog) {
			c.silenceInUnaffected(ctx, one.catalog, &rest)
			all.Add(rest)
		}
	}
	for _, one := range ofSkills {
		ranFully := func(id string) bool {
			failed := slices.ContainsFunc(all.Faults, func(f engine.Fault) bool { return f.Rule == id })
			isLeftOut := c.run.leavesOut(c.group.Policy.Rule(id))
			return !failed && !isLeftOut && c.run.selected.runsFully(c.group, id, one.skill.Catalog.Dir)
		}
		silenced := suppress.Apply(ctx, c.group.Policy, one.suppressions, &one.Result, ranFully)
		all.silenced = append(all.silenced, silenced...)
		c.group.Policy.Overrule(&one.Result) // Its catalog and its comments have added findings.
		all.Add(one.Result)
	}
	return all
}

// distribute hands each finding to the skill that it lies in, whose comments may
// silence it and whose shard reports it. It returns the rest.
func (c *checker) distribute(found engine.Result, byDir map[string]*checkedSkill) engine.Result {
	share := c.run.share
	rest := engine.Result{Faults: found.Faults}
	for _, finding := range found.Findings {
		owner := byDir[share.affected[c.group].skillAt(finding.At.Path)]
		switch {
		case owner != nil:
			owner.Findings = append(owner.Findings, finding)
		case !share.isSpokenFor(c.group, finding.At.Path):
			rest.Findings = append(rest.Findings, finding)
		}
	}
	return rest
}

// silenceInUnaffected lets the comments, and the rules that overrule others, count in
// those of a catalog's skills that are not checked themselves.
func (c *checker) silenceInUnaffected(ctx context.Context, catalog *skill.Catalog, found *engine.Result) {
	isAffected := c.run.share.affected[c.group].skills
	for _, s := range catalog.Installed {
		liesInIt := func(f engine.Finding) bool { return f.At.Path == s.Path }
		if isAffected[s.Dir] || !slices.ContainsFunc(found.Findings, liesInIt) {
			continue
		}
		suppress.Silence(c.group.Policy, suppress.Read(s.Load().Body.File()), found)
		subject := s.Subject()
		subject.Only = (*engine.Rule).OverrulesAny
		isOverruled := c.group.Policy.OverruledBy(c.group.Policy.Check(ctx, subject).Findings)
		found.Findings = slices.DeleteFunc(found.Findings, func(f engine.Finding) bool { return liesInIt(f) && isOverruled(f) })
	}
}
