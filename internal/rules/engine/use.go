package engine

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// IdlePacks returns those of [Options.Packs] that bring no rule on any of the scopes
// and change no setting, by themselves or through what they extend.
func (p *Policy) IdlePacks(scopes ...Scope) []string {
	isEvaluated := func(rule *Rule) bool {
		return slices.ContainsFunc(scopes, func(scope Scope) bool { return scope.Name == rule.Scope })
	}
	var idle []string
	for i, named := range p.named {
		brings := func(pk *loadedPack) bool { return pk == named || !pk.base && named.buildsOn(pk) }
		hasRule := slices.ContainsFunc(p.rules, func(r *Rule) bool { return brings(r.pack) && isEvaluated(r) })
		hasChange := slices.ContainsFunc(p.changes, func(c change) bool { return brings(c.by) })
		if !hasRule && !hasChange && len(named.Lock) == 0 && len(named.Providers) == 0 {
			idle = append(idle, p.options.Packs[i])
		}
	}
	return idle
}

// RulesOn returns the rules of a scope that are not off for a path.
func (p *Policy) RulesOn(scope, path string) []*Rule { return p.rulesIn(scope, p.viewOf(path)) }

// MayBeOn reports whether a rule is on in general, or for some paths.
func (p *Policy) MayBeOn(rule *Rule) bool {
	turnsOn := func(c change) bool { return c.glob != "" && c.severity != Off && slices.Contains(c.rules, rule) }
	return p.viewOf("").severity(rule) != Off || slices.ContainsFunc(p.changes, turnsOn)
}

func (p *Policy) rulesIn(scope string, v *view) []*Rule {
	return slices.DeleteFunc(slices.Clone(p.byScope[scope]), func(rule *Rule) bool { return v.severity(rule) == Off })
}

// RequiredProviders returns the sorted names of the providers that the packs require.
func (p *Policy) RequiredProviders() []string { return slices.Sorted(maps.Keys(p.host.tables)) }

// LintsWithProvider reports whether a rule that lint evaluates calls a provider, which may read the disk.
func (p *Policy) LintsWithProvider() bool {
	return slices.ContainsFunc(p.rules, func(rule *Rule) bool { return !rule.Builtin && p.ScopeOf(rule).Lint && p.CallsProvider(rule) })
}

// TakesEnv reports whether a provider may ask for an environment variable, whose name can
// end in "*". Unless a pack says so, it runs the provider to find out. One that cannot
// be run may ask for any.
func (p *Policy) TakesEnv(ctx context.Context, provider, variable string) bool {
	covers := func(pattern, name string) bool {
		prefix, open := strings.CutSuffix(strings.ToUpper(pattern), "*")
		return strings.EqualFold(pattern, name) || open && strings.HasPrefix(strings.ToUpper(name), prefix)
	}
	matches := func(declared string) bool { return covers(declared, variable) || covers(variable, declared) }
	if slices.ContainsFunc(p.host.tables[provider].env, matches) {
		return true
	}
	info, err := p.DescribeProvider(ctx, provider)
	return err != nil || slices.ContainsFunc(info.Env, matches)
}

// Shapers returns the paths of the packs, other than built-in ones, that have a
// rule or set a parameter, and so can decide what a finding quotes.
func (p *Policy) Shapers() []string {
	var paths []string
	for _, rule := range p.rules {
		if !rule.pack.builtin {
			paths = append(paths, rule.pack.File.Path)
		}
	}
	for _, c := range p.changes {
		if c.param != nil && !c.by.builtin {
			paths = append(paths, c.by.File.Path)
		}
	}
	return slices.Compact(paths)
}
