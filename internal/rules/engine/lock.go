package engine

import (
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
)

func lockedFunction() *expression.Function {
	return NewFunction("ruleIsLocked", "Whether a pack locks the rule that asks. Such a rule must not excuse a file for where it lies.",
		func(c Call) (bool, error) { return c.Subject().rule != nil && c.Subject().rule.LockedBy != "", nil })
}

// enforceLocks keeps packs that pk does not build on from weakening the rules
// that it locks. Naming such a rule or its parameter is a mistake; a wildcard
// and an exclusion merely pass it by.
func (p *Policy) enforceLocks(pk *loadedPack) error {
	if len(pk.Lock) == 0 {
		return nil
	}
	asLocked := p.newView(func(_ int, c *change) bool { return c.glob == "" && pk.buildsOn(c.by) })
	for _, pattern := range pk.Lock {
		rules, err := p.rulesNamed(pattern)
		if err != nil {
			return err
		}
		for _, rule := range rules {
			if pk.buildsOn(rule.pack) {
				if err := p.lock(pk, rule, asLocked.severity(rule)); err != nil {
					return err
				}
			}
		}
	}
	p.views.Clear()
	return nil
}

func (p *Policy) lock(pk *loadedPack, rule *Rule, floor Severity) error {
	rule.LockedBy = pk.Name.Text
	rule.locks = append(rule.locks, pk)
	params, err := p.ParamsOf(rule)
	if err != nil {
		return err
	}
	for i := range p.changes {
		c := &p.changes[i]
		// To set the severity of a rule with error_if to anything but error also lowers it.
		lowers := c.severity.Below(floor) || rule.ErrorIf != "" && c.severity != Error
		switch {
		case pk.buildsOn(c.by), c.by.replaced:
		case c.param != nil && slices.Contains(params, c.param):
			return mistake(c.key, "%s cannot be changed: %s reads it, and the pack %s locks that rule",
				c.key.Text, rule.ID, rule.LockedBy)
		case !slices.Contains(c.rules, rule) || !lowers:
		case c.excludes || strings.ContainsAny(c.key.Text, "*?["):
			c.rules = slices.DeleteFunc(c.rules, func(r *Rule) bool { return r == rule })
		default:
			return mistake(c.key, "%s cannot be lowered to %s: the pack %s locks it", rule.ID, c.severity, rule.LockedBy)
		}
	}
	return p.lockProviders(pk, rule)
}

// holdLocks raises each locked rule in a view to what the locking pack sets for those paths.
func (p *Policy) holdLocks(v *view, applies func(int, *change) bool) {
	asLocked := map[*loadedPack]*view{}
	for _, rule := range p.rules {
		for _, owner := range rule.locks {
			if asLocked[owner] == nil {
				asLocked[owner] = p.newView(func(i int, c *change) bool { return applies(i, c) && owner.buildsOn(c.by) })
			}
			if floor := asLocked[owner].severities[rule]; floor != nil && v.severity(rule).Below(floor.severity) {
				v.severities[rule] = floor
			}
		}
	}
}

// lockProviders keeps other packs from changing what a provider answers to a locked rule.
func (p *Policy) lockProviders(pk *loadedPack, rule *Rule) error {
	draft, err := p.draft(rule)
	if err != nil {
		return err
	}
	isPinned := map[string]bool{}
	for _, other := range p.packs {
		for _, given := range other.Providers {
			isChange := len(given.Settings) > 0 || given.SHA256 != "" && isPinned[given.Text]
			switch {
			case pk.buildsOn(other):
				isPinned[given.Text] = isPinned[given.Text] || given.SHA256 != ""
			case isChange && !other.replaced && slices.Contains(draft.providers, given.Text):
				return mistake(given.Name, "the settings and the sha256 of %s cannot be changed: %s calls it, and the pack %s locks that rule",
					given.Text, rule.ID, rule.LockedBy)
			}
		}
	}
	return nil
}
