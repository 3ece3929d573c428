package engine

import (
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/sys/memo"
)

// A Policy is a set of packs, resolved and checked. It is safe for concurrent use.
type Policy struct {
	options  Options
	compiler *expression.Compiler
	packs    []*loadedPack // each after those that it extends
	named    []*loadedPack // one for each of Options.Packs
	held     []*Param      // those of replaced packs that locked rules read
	rules    []*Rule
	byScope  map[string][]*Rule
	host     providerHost

	// changes holds every override, in the order in which they take effect.
	changes []change
	// views caches the settings of each combination of [path] tables.
	views sync.Map
	// paramsOfTypes caches the parameters that each assertion type reads.
	paramsOfTypes memo.Table[[]*Param]
}

// Load reads and checks packs. An error names the file, line and column of the mistake.
// The caller must call [Policy.Close].
func Load(options Options) (*Policy, error) {
	p := &Policy{options: options, byScope: map[string][]*Rule{}}
	if err := expression.CheckFacts(p.variables()...); err != nil {
		return nil, err
	}
	p.compiler = expression.NewCompiler(functions(options.Scopes, p.Mask))
	if err := p.loadPacks(); err != nil {
		return nil, err
	}
	for _, pk := range p.packs {
		for _, step := range []func(*loadedPack) error{p.addNames, p.addParams, p.addRules, p.addChanges} {
			if err := step(pk); err != nil {
				return nil, err
			}
		}
	}
	for _, pk := range p.packs {
		for _, step := range []func(*loadedPack) error{p.checkRules, p.enforceLocks} {
			if err := step(pk); err != nil {
				return nil, err
			}
		}
	}
	if err := p.dropReplaced(); err != nil {
		return nil, err
	}
	if err := p.waive(); err != nil {
		return nil, err
	}
	return p, nil
}

// Rules returns every rule and assertion type, in the order of the packs.
func (p *Policy) Rules() []*Rule { return slices.Clone(p.rules) }

// Rule returns the rule or assertion type with an id, or nil.
func (p *Policy) Rule(id string) *Rule {
	if i := slices.IndexFunc(p.rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return p.rules[i]
	}
	return nil
}

// HasPack reports whether a pack with a name is loaded.
func (p *Policy) HasPack(name string) bool { return p.packNamed(name) != nil }

// packNamed returns the pack with a name, or nil. If a built-in one shares the name with another, it is that.
func (p *Policy) packNamed(name string) (found *loadedPack) {
	for _, pk := range p.packs {
		if pk.Name.Text == name && (found == nil || pk.builtin) {
			found = pk
		}
	}
	return found
}

// A PackInfo describes a loaded pack.
type PackInfo struct {
	// Name, Version and Description are the keys of those names. Only Name is never empty.
	Name, Version, Description string
	// Path is the pack's file. It is empty for a built-in pack.
	Path string
}

// Packs describes the loaded packs, each after those that it extends.
func (p *Policy) Packs() []PackInfo {
	infos := make([]PackInfo, len(p.packs))
	for i, pk := range p.packs {
		infos[i] = PackInfo{Name: pk.Name.Text, Version: pk.Version, Description: pk.Description}
		if !pk.builtin {
			infos[i].Path = pk.File.Path
		}
	}
	return infos
}
