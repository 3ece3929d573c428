// Package config turns a command's flags and a project's skillcheck.toml into policies.
package config

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/lockfile"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/source"
)

// FileName is the name of a project's own pack.
const FileName = "skillcheck.toml"

// DefaultPack applies where nothing else is configured.
const DefaultPack = "recommended"

// lintPacks are always loaded. They report input that no other rule could check,
// and hold the word lists and patterns that facts and reports need.
var lintPacks = []string{"input", "suppress", "trigger", "secrets"}

// basePacks adds the policy of the commands other than lint.
var basePacks = append(slices.Clip(lintPacks),
	"cases",
	"scenario",
	"graded",
	"regression",
	"evals",
	"judge",
	"progress",
)

// Options are the flags that all commands share.
type Options struct {
	// Cwd is the working directory, or "" for the process's own.
	Cwd string
	// Named are the paths that the user named, which become part of the project.
	Named []string
	// Packs, if any, replace the configured packs.
	Packs []string
	// Base names further built-in packs that the command needs, whatever is configured.
	Base      []string
	Providers engine.Providers
	Scopes    []engine.Scope
	Version   string
	// LintOnly spares a command that checks only skills the time to read the other commands' packs.
	LintOnly bool
	// JudgeModel is the model that the user named, or "".
	JudgeModel string
}

// A Config is a project and the policies for its paths.
type Config struct {
	Project *project.Project
	// Trust is whether the project's files may name programs and endpoints.
	Trust bool

	options      Options
	policies     map[string]*engine.Policy
	repositories *discover.Repositories
}

// Open finds the project. The caller must call [Config.Close].
func Open(options Options) (*Config, error) {
	p, err := project.Open(options.Cwd, options.Named...)
	if err != nil {
		return nil, err
	}
	options.Providers.Dir, options.Providers.Pool = p.Dir, new(engine.ProviderPool)
	return &Config{
		Project: p, Trust: options.Providers.Trust,
		options: options, policies: map[string]*engine.Policy{}, repositories: discover.NewRepositories(p),
	}, nil
}

// Close ends the providers of every policy.
func (c *Config) Close() {
	for _, policy := range c.policies {
		policy.Close()
	}
}

// Rule returns a rule of any policy that has been loaded, or nil.
func (c *Config) Rule(id string) *engine.Rule {
	for _, key := range slices.Sorted(maps.Keys(c.policies)) {
		if rule := c.policies[key].Rule(id); rule != nil {
			return rule
		}
	}
	return nil
}

// fileFor returns the absolute path of the nearest skillcheck.toml at or above a
// path, or "". The search ends at the root of a git repository.
func (c *Config) fileFor(path string) string {
	start := c.Project.Abs(path)
	for dir, top := start, c.repositories.RootOf(start); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, FileName)); err == nil {
			return filepath.Join(dir, FileName)
		}
		if dir == top || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Home returns the folder that holds a path's skillcheck.toml, or would: the root
// of its repository or of the project. The Project returned includes that folder.
func (c *Config) Home(path string) (*project.Project, string, error) {
	dir := cmp.Or(c.repositories.RootOf(path), c.Project.Root)
	if file := c.fileFor(path); file != "" {
		dir = filepath.Dir(file)
	}
	p, err := project.Open(c.Project.Dir, dir)
	return p, dir, err
}

// Replaced reports whether --pack stands in for the configured packs.
func (c *Config) Replaced() bool { return len(c.options.Packs) > 0 }

// Policy returns the policy for a path that the user named, or for a skill's
// folder. Paths with the same configuration get the same one.
func (c *Config) Policy(path string) (*engine.Policy, error) {
	if len(c.options.Packs) > 0 {
		return c.PolicyOf(c.options.Packs...)
	}
	if file := c.fileFor(path); file != "" {
		return c.cached(file, nil)
	}
	return c.PolicyOf(DefaultPack)
}

// PolicyOf returns the policy of some packs, whatever is configured.
func (c *Config) PolicyOf(packs ...string) (*engine.Policy, error) {
	if len(packs) == 1 && filepath.Base(packs[0]) == FileName {
		return c.cached(c.Project.Abs(packs[0]), nil)
	}
	return c.cached("", packs)
}

func (c *Config) cached(file string, packs []string) (*engine.Policy, error) {
	key := strings.Join(append([]string{file}, packs...), "\x00")
	if c.policies[key] == nil {
		policy, err := c.load(file, packs, nil)
		if err != nil {
			return nil, err
		}
		c.policies[key] = policy
	}
	return c.policies[key], nil
}

// Trial loads a pack or a skillcheck.toml as if some files, by display path, had
// other content. The policy is only for inspection.
func (c *Config) Trial(path string, content map[string]string) (*engine.Policy, error) {
	if filepath.Base(path) == FileName && !strings.Contains(path, lockfile.CopiesDir) {
		return c.load(c.Project.Abs(path), nil, content)
	}
	return c.load("", []string{path}, content)
}

func (c *Config) load(file string, named []string, content map[string]string) (*engine.Policy, error) {
	options := engine.Options{
		Packs: named, Default: DefaultPack, Base: slices.Concat(basePacks, c.options.Base),
		Scopes: c.options.Scopes, Version: c.options.Version, Providers: c.options.Providers,
	}
	// A pack may extend another in its own folder or repository, which need not be the project.
	var homes []string
	for _, pack := range append([]string{file}, options.Packs...) {
		if strings.ContainsAny(pack, `/\.`) {
			dir := filepath.Dir(c.Project.Abs(pack))
			homes = append(homes, dir)
			if root := project.GitRoot(dir); root != "" {
				homes = append(homes, root)
			}
		}
	}
	packs, err := project.Open(c.Project.Dir, homes...)
	if err != nil {
		return nil, err
	}
	options.Read = lockfile.Verified(func(path string) (*source.File, error) {
		if text, ok := content[path]; ok {
			return source.FromString(path, text), nil
		}
		return packs.ReadFile(path)
	})

	if file != "" {
		// On Windows, a file on another drive has no relative path.
		if options.Config = c.Project.Display(file); !filepath.IsAbs(options.Config) {
			options.Config = "./" + options.Config
		}
		options.Relative = func(path string) string {
			relative, err := filepath.Rel(filepath.Dir(file), c.Project.Abs(path))
			if err != nil {
				return path
			}
			return filepath.ToSlash(relative)
		}
	}
	if c.options.LintOnly {
		lean := options
		lean.Base = lintPacks
		// A pack that refers to any of the others fails here, and is loaded with them.
		if policy, err := engine.Load(lean); err == nil {
			return policy, nil
		}
	}
	return engine.Load(options)
}
