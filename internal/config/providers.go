package config

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// CheckProviderFlags returns an error for a --plugin that no pack requires, and for an
// --allow-env that no required provider asks for.
func (c *Config) CheckProviderFlags(ctx context.Context) error {
	flags := c.options.Providers
	if len(flags.Paths)+len(flags.AllowEnv) == 0 {
		return nil
	}
	policies, err := c.policiesInReach(ctx)
	if err != nil {
		return err
	}
	var required []string
	for _, policy := range policies {
		required = append(required, policy.RequiredProviders()...)
	}
	for _, name := range slices.Sorted(maps.Keys(flags.Paths)) {
		if !slices.Contains(required, name) {
			return fmt.Errorf("--plugin %[1]s: no pack in use lists %[1]q in requires%[2]s", name, source.DidYouMean(name, required))
		}
	}
	for _, variable := range flags.AllowEnv {
		if !slices.ContainsFunc(policies, func(policy *engine.Policy) bool { return c.takesEnv(ctx, policy, variable) }) {
			return fmt.Errorf("--allow-env %s: no provider in use declares it; see skillcheck plugin list", variable)
		}
	}
	return nil
}

// Requires reports whether a pack of any policy that has been loaded requires a provider.
func (c *Config) Requires(provider string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	policies := slices.Collect(maps.Values(c.policies))
	if c.options.Loaded != nil {
		policies = append(policies, c.options.Loaded)
	}
	return slices.ContainsFunc(policies, func(p *engine.Policy) bool { return slices.Contains(p.RequiredProviders(), provider) })
}

func (c *Config) takesEnv(ctx context.Context, policy *engine.Policy, variable string) bool {
	return slices.ContainsFunc(policy.RequiredProviders(), func(name string) bool {
		isIdleJudge := name == "judge" && c.options.JudgeModel == "" // It declares every variable.
		return !isIdleJudge && policy.TakesEnv(ctx, name, variable)
	})
}

// policiesInReach returns the policies of the named folders and of the skills in them.
func (c *Config) policiesInReach(ctx context.Context) ([]*engine.Policy, error) {
	paths := slices.DeleteFunc(slices.Clone(c.options.Named), func(path string) bool { return !c.Project.Exists(path) })
	if len(paths) == 0 {
		paths = []string{"."}
	}
	if len(paths) < len(c.options.Named) { // A skill may be given by its name.
		paths = append(paths, c.Project.Root)
	}
	skills, _, err := c.Find(ctx, paths)
	if err != nil {
		return nil, err
	}
	for _, found := range skills {
		paths = append(paths, found.Dir)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	var policies []*engine.Policy
	for _, path := range paths {
		policy, err := c.policyAt(c.siteOf(path))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(policies, policy) {
			policies = append(policies, policy)
		}
	}
	return policies, nil
}
