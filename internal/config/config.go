// Package config turns a command's flags and a project's skillcheck.toml into policies.
package config

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// FileName is the name of a project's own pack.
const FileName = "skillcheck.toml"

// DefaultPack applies where nothing else is configured.
const DefaultPack = "recommended"

// Options are the flags that all commands share.
type Options struct {
	// Files is where the project is read from, or nil for the disk. Nothing can be written to
	// any other, and git can compare only what lies on the disk.
	Files project.FileSystem
	// Cwd is the working directory, or "" for the process's own.
	Cwd string
	// Named are the paths that the user named, which become part of the project.
	Named []string
	// Packs, if any, replace the configured packs.
	Packs []string
	// Base names further built-in packs that the command needs, whatever is configured.
	Base []string
	// Waived are the ids of the rules that are set aside for this run.
	Waived []string
	// Providers says which providers may run, and how. [Open] sets its Dir and its Pool.
	Providers engine.Providers
	// Scopes are all those that a pack's rules may name.
	Scopes []engine.Scope
	// Version is the release that packs compare their min_version with.
	Version string
	// LintOnly spares a command that checks only skills the time to read the other commands' packs.
	LintOnly bool
	// Inspects is set by a command that shows or edits packs, and so has a use for one without rules.
	Inspects bool
	// JudgeModel is the model that the user named, or "".
	JudgeModel string
	// JudgeTimeout bounds the wait for each of its replies. Zero means a default.
	JudgeTimeout time.Duration
	// Gate, if set, is the one that the caller prints through.
	Gate *redact.Gate
	// Shared is set if the policies are loaded for other projects, whose paths start at their roots.
	Shared bool
	// Loaded, if set, stands for Packs or for the default pack, so that they are not read again. Its owner closes it.
	Loaded *engine.Policy
}

// A Config is a project and the policies for its paths. It is safe for concurrent use.
type Config struct {
	// Project reads and writes its files.
	Project *project.Project
	// Checkout tells what git ignores and tracks.
	Checkout *discover.Checkout
	// Personal is Checkout with the user's global ignore file. It tells what to keep from packs, agents and models.
	Personal *discover.Checkout
	// Trust is whether the project's files may name programs and endpoints, and read what git ignores.
	Trust bool
	// JudgeModel is the model that the user named, or "".
	JudgeModel string
	// JudgeTimeout bounds the wait for each of its replies. Zero means a default.
	JudgeTimeout time.Duration
	// Gate masks what is printed or stored. It knows the secrets of each policy that has been loaded.
	Gate *redact.Gate

	options Options
	// named are the folders that the user pointed at, free of links.
	named []string
	// checkoutFolders returns the real folders whose files a stranger may have written.
	checkoutFolders func() []string
	// met holds the folders with a configuration that a search for skills has passed through.
	met sync.Map
	// realFolders maps a folder to its path without links.
	realFolders sync.Map
	// ownSkills maps the real folder of each skill that git ignores as a whole to its files.
	ownSkills *sync.Map
	// uploads holds the absolute path of each archive that is being read.
	uploads sync.Map
	// skillsByName maps the name of a folder to the project's skills that have it. It is filled once.
	skillsByName struct {
		sync.Once
		dirs map[string][]string
		err  error
	}

	mu           sync.Mutex
	repositories *discover.Repositories
	sites        map[string]*site // by folder
	beside       map[besideKey][]string
	policies     map[string]*engine.Policy
	used         map[string]bool // the configurations, by absolute path
	notices      map[string]bool
}

// Open finds the project. The caller must call [Config.Close].
func Open(options Options) (*Config, error) {
	p, err := project.OpenIn(cmp.Or(options.Files, project.Disk), options.Cwd, options.Named...)
	if err != nil {
		return nil, err
	}
	options.Providers.Dir = p.Dir
	return Of(p, options)
}

// Of is [Open] for a project that is open already. It passes over Files and Cwd.
func Of(p *project.Project, options Options) (*Config, error) {
	options.Providers.Pool = new(engine.ProviderPool)
	named := namedFolders(p, options.Named)
	c := &Config{
		Project:      p,
		Checkout:     discover.NewCheckout(p),
		Personal:     discover.NewPersonalCheckout(p),
		Trust:        options.Providers.Trust,
		JudgeModel:   options.JudgeModel,
		JudgeTimeout: options.JudgeTimeout,
		Gate:         options.gate(),
		options:      options,
		named:        named,
		ownSkills:    new(sync.Map),
		repositories: discover.NewRepositories(p),
		sites:        map[string]*site{},
		beside:       map[besideKey][]string{},
		policies:     map[string]*engine.Policy{},
		used:         map[string]bool{},
		notices:      map[string]bool{},

		checkoutFolders: sync.OnceValue(func() []string { return findCheckoutFolders(p, named) }),
	}
	// Git would take a new file in the place of one that the checkout lacks for an edit of it.
	c.Project = p.Guarded(c.checkLinked).Reserving(func(target string) error { return c.Checkout.CheckHas(target) })
	if options.Loaded != nil {
		return c, options.Loaded.Teach(c.Gate)
	}
	return c, nil
}

// ForUpload returns the configuration of some files that stand in for the archive at a path.
// They get the policy of that path, and see nothing around it. The caller must call [Config.Close].
func (c *Config) ForUpload(path string, files fs.FS) (*Config, error) {
	policy, err := c.Policy(path)
	if err != nil {
		return nil, err
	}
	root := c.Project.Abs(path)
	c.uploads.Store(root, true)
	options := c.options
	options.Named, options.Gate, options.Loaded = []string{root}, c.Gate, policy
	p := project.OpenMounted(files, root, c.Project.Dir).AsUpload()
	if policy.LintsWithProvider() {
		if p, err = p.WithCopy(); err != nil {
			return nil, err
		}
	}
	return Of(p, options)
}

// Over returns the project as it is in other files and with other named paths, without reading again the packs
// that are loaded, or what git ignores. The two share their providers, so only the later one has to be closed.
func (c *Config) Over(files project.FileSystem, named []string) (*Config, error) {
	options := c.options
	options.Files, options.Cwd, options.Named, options.Gate = files, c.Project.Dir, named, c.Gate
	next, err := Open(options)
	if err != nil {
		return nil, err
	}
	next.options.Providers.Pool = c.options.Providers.Pool
	next.Checkout, next.Personal, next.ownSkills = c.Checkout, c.Personal, c.ownSkills
	c.mu.Lock()
	defer c.mu.Unlock()
	next.policies = maps.Clone(c.policies)
	return next, nil
}

// Close ends the providers of every policy.
func (c *Config) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, policy := range c.policies {
		policy.Close()
	}
	c.Project.RemoveCopy()
}

// Rule returns a rule of any policy that has been loaded, or nil.
func (c *Config) Rule(id string) *engine.Rule {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(c.policies)) {
		if rule := c.policies[key].Rule(id); rule != nil {
			return rule
		}
	}
	if c.options.Loaded != nil {
		return c.options.Loaded.Rule(id)
	}
	return nil
}

// Waived returns the sorted ids of the rules that are set aside for this run.
func (c *Config) Waived() []string {
	return slices.Compact(slices.Sorted(slices.Values(c.options.Waived)))
}

// Replaced reports whether --pack stands in for the configured packs.
func (c *Config) Replaced() bool { return len(c.options.Packs) > 0 }

// MayHaveLeftOut reports whether --pack can be why a policy lacks the rule with an id.
func (c *Config) MayHaveLeftOut(policy *engine.Policy, id string) bool {
	packName, _, _ := strings.Cut(id, "/")
	return c.Replaced() && !policy.HasPack(packName)
}

// IsFile reports whether a path has the name of a configuration, in any letter case.
func IsFile(path string) bool { return strings.EqualFold(filepath.Base(path), FileName) }
