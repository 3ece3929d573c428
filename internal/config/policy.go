package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// Policy returns the policy for a file or a folder, such as a skill's, however
// it is named. Paths with the same configurations get the same one.
func (c *Config) Policy(path string) (*engine.Policy, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Replaced() {
		return c.unconfigured()
	}
	s := c.siteOf(path)
	for _, file := range s.files {
		c.used[file] = true
	}
	return c.policyAt(s)
}

func (c *Config) policyAt(s *site) (*engine.Policy, error) {
	switch {
	case c.Replaced():
		return c.unconfigured()
	case s.err != nil:
		return nil, s.err
	case len(s.files) == 0:
		return c.unconfigured()
	}
	return c.cached(s.files, nil)
}

// unconfigured returns the policy that holds where no configuration does.
func (c *Config) unconfigured() (*engine.Policy, error) {
	switch {
	case c.options.Loaded != nil:
		return c.options.Loaded, nil
	case c.Replaced():
		return c.policyOf(c.options.Packs)
	}
	return c.cached(nil, []string{DefaultPack})
}

// PolicyOf returns the policy of some packs, whatever is configured.
func (c *Config) PolicyOf(packs ...string) (*engine.Policy, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.policyOf(packs)
}

func (c *Config) policyOf(packs []string) (*engine.Policy, error) {
	if len(packs) == 1 && IsFile(packs[0]) {
		return c.cached([]string{c.Real(packs[0])}, nil)
	}
	return c.cached(nil, packs)
}

func (c *Config) cached(files, packs []string) (*engine.Policy, error) {
	key := strings.Join(files, "\x00") + "\x01" + strings.Join(packs, "\x00")
	if c.policies[key] == nil {
		policy, err := c.load(files, packs, nil)
		if err == nil {
			err = policy.Teach(c.Gate)
		}
		if err == nil && c.Replaced() && slices.Equal(packs, c.options.Packs) {
			err = c.checkPacksServe(policy)
		}
		if err != nil {
			return nil, err
		}
		c.noteIdleTables(policy)
		c.policies[key] = policy
	}
	return c.policies[key], nil
}

// checkPacksServe refuses a --pack that gives the command nothing.
func (c *Config) checkPacksServe(policy *engine.Policy) error {
	if c.options.Inspects {
		return nil
	}
	scopes := c.options.Scopes
	if c.options.LintOnly {
		scopes = lintScopes(scopes)
	}
	if idle := policy.IdlePacks(scopes...); len(idle) > 0 {
		return fmt.Errorf("--pack %s: it has no rule for this command and changes no setting; "+
			"skillcheck rules shows which pack holds each rule", idle[0])
	}
	return nil
}

// Lints reports whether a policy has a rule on for a skill's SKILL.md, beyond those that are always loaded.
func Lints(policy *engine.Policy, path string) bool {
	scopes := lintScopes(policy.Scopes())
	alwaysLoaded := packsOf(scopes)
	isChosen := func(rule *engine.Rule) bool { return !rule.Builtin || !slices.Contains(alwaysLoaded, rule.Pack) }
	return slices.ContainsFunc(scopes, func(scope engine.Scope) bool {
		return !scope.Secondary && slices.ContainsFunc(policy.RulesOn(scope.Name, path), isChosen)
	})
}

// Unobvious returns the display paths of the configurations in use, apart from
// those in the working directory and at the project's root.
func (c *Config) Unobvious() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var paths []string
	for _, file := range slices.Sorted(maps.Keys(c.used)) {
		if dir := filepath.Dir(file); dir != c.Project.Dir && dir != c.Project.Root {
			paths = append(paths, c.Project.Display(file))
		}
	}
	return paths
}
