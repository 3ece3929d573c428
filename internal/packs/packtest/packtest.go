// Package packtest runs the examples of a pack's rules.
package packtest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// Run tests each named pack, without those that it extends. With none named, it
// tests the packs that are configured here or further down, and are not built in.
func Run(ctx context.Context, cfg *config.Config, packs []string) (*result.PackTest, error) {
	report := &result.PackTest{Version: result.Version, Untested: []string{}, Failures: []result.ExampleFailure{}}
	if len(packs) == 0 {
		if err := testConfigured(ctx, report, cfg); err != nil {
			return nil, err
		}
	}
	for _, name := range packs {
		policy, err := cfg.PolicyOf(name)
		if err != nil {
			return nil, err
		}
		before := report.Examples
		test(ctx, report, policy, func(pack engine.PackInfo) bool {
			return pack.Path != "" && cfg.Real(pack.Path) == cfg.Real(name) || pack.Path == "" && pack.Name == name
		})
		if report.Examples == before {
			return nil, fmt.Errorf("no examples to run in %s; name a pack whose own rules have pass or fail examples", name)
		}
	}
	if report.Examples == 0 {
		return nil, errors.New("no examples to run; name a pack whose rules have pass or fail examples")
	}
	return report, ctx.Err()
}

// testConfigured tests each pack once, in the outermost configuration that has it.
func testConfigured(ctx context.Context, report *result.PackTest, cfg *config.Config) error {
	if _, _, err := cfg.Find(ctx, []string{"."}); err != nil {
		return err
	}
	isTested := map[string]bool{"": true} // A built-in pack has no path.
	for _, dir := range append([]string{"."}, cfg.Met()...) {
		policy, err := cfg.Policy(dir)
		if err != nil {
			return err
		}
		test(ctx, report, policy, func(pack engine.PackInfo) bool { return !isTested[pack.Path] })
		for _, pack := range policy.Packs() {
			isTested[pack.Path] = true
		}
	}
	return nil
}

func test(ctx context.Context, report *result.PackTest, policy *engine.Policy, chosen func(engine.PackInfo) bool) {
	packs := slices.DeleteFunc(policy.Packs(), func(pack engine.PackInfo) bool { return !chosen(pack) })
	for _, rule := range policy.Rules() {
		declares := func(pack engine.PackInfo) bool {
			return pack.Name == rule.Pack && (pack.Path == "" && rule.Builtin || pack.Path == rule.At.Path)
		}
		if !slices.ContainsFunc(packs, declares) {
			continue
		}
		report.Rules++
		if len(rule.Examples) == 0 {
			report.Untested = append(report.Untested, rule.ID)
		}
		for _, example := range rule.Examples {
			report.Examples++
			kind, err := trial{policy, policy.ScopeOf(rule), rule, example}.run(ctx)
			if err != nil {
				report.Failures = append(report.Failures, result.ExampleFailure{
					Rule: rule.ID, Path: example.At.Path, Line: example.At.Line, Kind: kind, Message: err.Error(),
				})
			}
		}
	}
}
