package engine

import (
	"path"
	"slices"
	"strconv"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// A view is the settings in force for some paths.
type view struct {
	key        string
	severities map[*Rule]*change
	params     map[*Param]any
	paramAt    map[*Param]Span
	// paramChanges are the settings that led to params, in order.
	paramChanges []change
	excluded     bool
	plans        sync.Map // from a scope's name to its steps
	derived      sync.Map // from a type to what [FromParams] has built of it
}

// viewOf returns the settings for a path. With "" they are those that hold everywhere.
func (p *Policy) viewOf(file string) *view {
	var key []byte
	var matching []int
	for i, c := range p.changes {
		if c.glob == "" || file == "" {
			continue
		}
		if p.matchesPath(c, file) {
			key = append(strconv.AppendInt(key, int64(i), 10), ',')
			matching = append(matching, i)
		}
	}
	cached, ok := p.views.Load(string(key))
	if !ok {
		applies := func(i int, c *change) bool { return c.glob == "" || slices.Contains(matching, i) }
		v := p.newView(applies)
		if len(matching) > 0 {
			p.holdLocks(v, applies)
		}
		v.key = string(key)
		cached, _ = p.views.LoadOrStore(v.key, v)
	}
	return cached.(*view)
}

// matchesPath reports whether the glob of a change matches a file or a folder above it.
func (p *Policy) matchesPath(c change, file string) bool {
	if p.options.RelativeTo != nil && c.by.config != "" {
		file = p.options.RelativeTo(c.by.config, file)
	} else if p.options.Relative != nil {
		file = p.options.Relative(file)
	}
	for ; ; file = path.Dir(file) {
		if doublestar.MatchUnvalidated(c.glob, file) {
			return true
		}
		if path.Dir(file) == file {
			return false
		}
	}
}

func (p *Policy) newView(applies func(int, *change) bool) *view {
	v := &view{severities: map[*Rule]*change{}, params: map[*Param]any{}, paramAt: map[*Param]Span{}}
	for i := range p.changes {
		c := &p.changes[i]
		if !applies(i, c) {
			continue
		}
		v.excluded = v.excluded || c.excludes
		for _, rule := range c.rules {
			v.severities[rule] = c
		}
		if c.param == nil {
			continue
		}
		v.paramChanges = append(v.paramChanges, *c)
		// Only a key that two packs each added to a table, with different types, can fail here.
		if value, err := override(v.value(c.param), c.value); err == nil {
			v.params[c.param], v.paramAt[c.param] = value, c.key.At
		}
	}
	return v
}

func (v *view) value(param *Param) any {
	if value, ok := v.params[param]; ok {
		return value
	}
	return param.Default
}

func (v *view) paramsOf(pk *loadedPack) map[string]any {
	values := make(map[string]any, len(pk.params))
	for name, params := range pk.params {
		values[name] = v.value(params[len(params)-1])
	}
	return values
}

func (v *view) severity(rule *Rule) Severity {
	if c := v.severities[rule]; c != nil {
		return c.severity
	}
	return rule.Default
}

// Severity returns a rule's severity for a path, or with "" its general one, and where that is set.
func (p *Policy) Severity(rule *Rule, path string) (Severity, Span) {
	if c := p.viewOf(path).severities[rule]; c != nil {
		return c.severity, c.key.At
	}
	return rule.Default, rule.At
}

// Value returns a parameter's value for a path, or with "" its general one, and where that is set.
func (p *Policy) Value(param *Param, path string) (any, Span) {
	v := p.viewOf(path)
	if at, ok := v.paramAt[param]; ok {
		return v.params[param], at
	}
	return param.Default, param.At
}

// Excluded reports whether a pack excludes a path and no locked rule still applies to it.
// A built-in lock only keeps its rule from being lowered, and brings no path back.
func (p *Policy) Excluded(path string) bool {
	v := p.viewOf(path)
	insists := func(pk *loadedPack) bool { return !pk.builtin }
	stillApplies := func(r *Rule) bool { return slices.ContainsFunc(r.locks, insists) && v.severity(r) != Off }
	return v.excluded && !slices.ContainsFunc(p.rules, stillApplies)
}

// SetsAside reports whether a pack excludes a path, even if a locked rule still applies to it.
func (p *Policy) SetsAside(path string) bool { return p.viewOf(path).excluded }

// Excludes reports whether any pack excludes any path.
func (p *Policy) Excludes() bool {
	return slices.ContainsFunc(p.changes, func(c change) bool { return c.excludes })
}
