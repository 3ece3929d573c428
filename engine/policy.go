// Package engine loads packs of rules and evaluates them on facts.
//
// The caller describes what can be checked as a [Scope], loads a [Policy], and
// hands it one [Subject] at a time. The engine knows nothing of skills, agents,
// models or output formats.
package engine

import (
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Options say what to load.
type Options struct {
	// Packs are names of built-in packs, or paths. A later one overrides an earlier one.
	Packs []string
	// Config, if set, is the path of a project's own pack, which is loaded last.
	// It needs no name, and without an extends key it extends Default.
	Config  string
	Default string
	// Above are the configurations in the folders above Config, outermost first. One
	// without an extends key builds on the one before it, and one with that key
	// replaces it. The locks of all of them hold either way.
	Above []string
	// Base names the built-in packs that every other pack builds on.
	Base   []string
	Scopes []Scope
	// Read reads the pack at a path.
	Read func(path string) (*File, error)
	// Relative returns the path of a subject or a finding as the globs of packs
	// are to see it. If it is nil, paths are matched as they are.
	Relative func(path string) string
	// RelativeTo, if set, takes the place of Relative for the packs that a configuration brings in.
	RelativeTo func(config, path string) string
	// MayRead, if set, returns an error if the rules of the pack at a path must not see a file.
	// It is called concurrently, and never for a built-in pack.
	MayRead func(pack string, file *File) error
	// Version is the running release, which a pack's min_version is compared with.
	Version   string
	Providers Providers
	// Mask hides the secrets in a text, and keeps every character in its place. The functions
	// mask and shorten call it. If it is nil, they know the secrets of the built-in kinds.
	Mask func(text string) string
}

// A Policy is a set of packs, resolved and checked. It is safe for concurrent use.
type Policy struct {
	options Options
	// compilers are alike. Each compiles one expression at a time, so the rules are dealt out among them.
	compilers []*expression.Compiler
	packs     []*loadedPack // each after those that it extends
	named     []*loadedPack // one for each of Options.Packs
	held      []*Param      // those of replaced packs that locked rules read
	rules     []*Rule
	byScope   map[string][]*Rule
	host      providerHost

	// changes holds every override, in the order in which they take effect.
	changes []change
	// views caches the settings of each combination of [path] tables.
	views sync.Map
}

// Load reads and checks packs. An error names the file, line and column of the mistake.
// The caller must call [Policy.Close].
func Load(options Options) (*Policy, error) {
	p := &Policy{options: options, byScope: map[string][]*Rule{}}
	for range min(runtime.GOMAXPROCS(0), 4) {
		p.compilers = append(p.compilers, expression.NewCompiler(functions(p.Mask)))
	}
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

// A PackInfo describes a loaded pack.
type PackInfo struct {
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

func (p *Policy) scope(name pack.Name) (Scope, error) {
	names := map[string]bool{}
	for _, scope := range p.options.Scopes {
		if scope.Name == name.Text {
			return scope, nil
		}
		names[scope.Name] = true
	}
	delete(names, AssertionScope)
	return Scope{}, mistake(name, "unknown scope %q%s", name.Text, source.Suggest(name.Text, slices.Sorted(maps.Keys(names))))
}
