package engine

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/pack"
)

// configs returns the paths of the configurations, outermost first.
func (o Options) configs() []string {
	if o.Config == "" {
		return nil
	}
	return append(slices.Clone(o.Above), o.Config)
}

// loadConfigs loads the configurations. One without an extends key builds on the one before it.
func (l *loader) loadConfigs(configs []string) error {
	before, loadedBefore := len(l.packs), len(l.keys)
	var layers []*loadedPack
	for _, config := range configs {
		l.config = config
		l.earlier = len(l.packs)
		pk, err := l.load(pack.Name{Text: config}, "")
		if err != nil {
			return err
		}
		layers = append(layers, pk)
		l.outer = pk
	}
	if len(layers) == 0 {
		return nil
	}
	nearest := layers[len(layers)-1]
	first := slices.IndexFunc(layers, nearest.buildsOn)
	locks := slices.ContainsFunc(l.packs[before:], func(pk *loadedPack) bool {
		return len(pk.Lock) > 0 && slices.Contains(configs[:first], pk.config)
	})
	if first > 0 && !locks { // Nothing of the outer ones holds, so the others are loaded as if alone.
		for _, key := range l.keys[loadedBefore:] {
			delete(l.loaded, key)
		}
		l.packs, l.keys = l.packs[:before], l.keys[:loadedBefore]
		l.outer = nil
		return l.loadConfigs(configs[first:])
	}
	for _, pk := range l.packs[before:] {
		pk.replaced = !nearest.buildsOn(pk)
	}
	return nil
}

// copyOf returns the pack of an outer configuration that has the same text as a file, or nil.
func (l *loader) copyOf(file *File) *loadedPack {
	for _, pk := range l.packs[:l.earlier] {
		if !pk.builtin && !pk.isConfig && pk.File.Text == file.Text {
			return pk
		}
	}
	return nil
}

// checkNames refuses two packs of one name. Configurations may share theirs, and any pack
// may have that of a built-in one, since a release may add those.
func (p *Policy) checkNames() error {
	for i, pk := range p.packs {
		for _, other := range p.packs[:i] {
			if other.Name.Text == pk.Name.Text && (!other.isConfig || !pk.isConfig) && other.builtin == pk.builtin {
				return mistake(pk.Name, "%s is also named %q; the ids of their rules would clash", other.File.Path, pk.Name.Text)
			}
		}
	}
	return nil
}

// dropReplaced takes out what a nearer configuration has replaced: whole packs, and
// rules that it declares again. Locked rules stay, as their locks have set them.
func (p *Policy) dropReplaced() error {
	dropped := map[*Rule]bool{}
	for _, rule := range p.rules {
		if rule.successor != nil && rule.LockedBy != "" {
			return mistake(rule.successor.table.Name, "%s cannot be declared again: %s locks it", rule.ID, rule.locks[0].File.Path)
		}
		if rule.successor != nil || rule.pack.replaced && rule.LockedBy == "" {
			dropped[rule] = true
		}
	}
	if len(dropped) == 0 && !slices.ContainsFunc(p.packs, isReplaced) {
		return nil
	}
	if err := p.dropReplacedChanges(); err != nil {
		return err
	}
	isDropped := func(rule *Rule) bool { return dropped[rule] }
	p.rules = slices.DeleteFunc(p.rules, isDropped)
	for scope, rules := range p.byScope {
		p.byScope[scope] = slices.DeleteFunc(rules, isDropped)
	}
	lockedParams, err := p.lockedParams()
	if err != nil {
		return err
	}
	p.packs = slices.DeleteFunc(p.packs, isReplaced)
	remaining := p.Params()
	p.held = slices.DeleteFunc(lockedParams, func(param *Param) bool { return slices.Contains(remaining, param) })
	p.views.Clear()
	for _, rule := range p.rules {
		rule.builds.Clear() // They hold the values of parameters.
	}
	return nil
}

func isReplaced(pk *loadedPack) bool { return pk.replaced }

// lockedParams returns the parameters that locked rules read.
func (p *Policy) lockedParams() ([]*Param, error) {
	var read []*Param
	for _, rule := range p.rules {
		if rule.LockedBy == "" {
			continue
		}
		params, err := p.ParamsOf(rule)
		if err != nil {
			return nil, err
		}
		read = append(read, params...)
	}
	return slices.DeleteFunc(p.Params(), func(param *Param) bool { return !slices.Contains(read, param) }), nil
}

// dropReplacedChanges keeps, of the settings of replaced packs, those that are part of a lock.
func (p *Policy) dropReplacedChanges() error {
	var kept []change
	for _, c := range p.changes {
		if !c.by.replaced {
			kept = append(kept, c)
			continue
		}
		var held []*Rule
		holdsParam := false
		for _, rule := range p.rules {
			if !slices.ContainsFunc(rule.locks, func(owner *loadedPack) bool { return owner.buildsOn(c.by) }) {
				continue
			}
			params, err := p.ParamsOf(rule)
			if err != nil {
				return err
			}
			holdsParam = holdsParam || slices.Contains(params, c.param)
			if slices.Contains(c.rules, rule) {
				held = append(held, rule)
			}
		}
		if holdsParam || len(held) > 0 {
			c.rules = held
			c.excludes = false
			kept = append(kept, c)
		}
	}
	p.changes = kept
	return nil
}
