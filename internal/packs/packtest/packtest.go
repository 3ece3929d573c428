// Package packtest runs the examples of a pack's rules.
package packtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/result"
)

// Run tests each named pack, without those that it extends. With none named, it
// tests the configured packs that are not built in.
func Run(ctx context.Context, cfg *config.Config, packs []string) (*result.PackTest, error) {
	report := &result.PackTest{Version: result.Version, Untested: []string{}, Failures: []result.ExampleFailure{}}
	if len(packs) == 0 {
		policy, err := cfg.Policy(".")
		if err != nil {
			return nil, err
		}
		test(ctx, report, policy, func(pack engine.PackInfo) bool { return pack.Path != "" })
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

func test(ctx context.Context, report *result.PackTest, policy *engine.Policy, chosen func(engine.PackInfo) bool) {
	for _, rule := range policy.Rules() {
		if !slices.ContainsFunc(policy.Packs(), func(pack engine.PackInfo) bool { return pack.Name == rule.Pack && chosen(pack) }) {
			continue
		}
		report.Rules++
		if len(rule.Examples) == 0 {
			report.Untested = append(report.Untested, rule.ID)
		}
		for _, example := range rule.Examples {
			report.Examples++
			kind, err := trial{policy, rule, example}.run(ctx)
			if err != nil {
				report.Failures = append(report.Failures, result.ExampleFailure{
					Rule: rule.ID, Path: example.At.Path, Line: example.At.Line, Kind: kind, Message: err.Error(),
				})
			}
		}
	}
}

// A trial is one example of one rule.
type trial struct {
	policy  *engine.Policy
	rule    *engine.Rule
	example engine.Example
}

// run returns the kind of failure and its description, or a nil error.
func (t trial) run(ctx context.Context) (kind string, err error) {
	root, err := os.MkdirTemp("", "skillcheck-example-")
	if err != nil {
		return result.ExampleBroken, err
	}
	defer os.RemoveAll(root)
	p, err := t.write(root)
	if err != nil {
		return result.ExampleBroken, err
	}
	fixes := fix.NewSet(p)
	check := func() ([]engine.Finding, error) {
		subjects, err := t.subjects(p, fixes)
		var all engine.Result
		for _, subject := range subjects {
			checked, err := t.policy.CheckExample(ctx, subject, t.rule, t.example)
			if all.Add(checked); err != nil {
				return nil, err
			} else if len(all.Faults) > 0 {
				return nil, all.Faults[0].Err
			}
		}
		return all.Findings, err
	}

	findings, err := check()
	switch {
	case err != nil:
		return result.ExampleBroken, err
	case !t.example.Fails && len(findings) > 0:
		return result.ExampleNoisy, fmt.Errorf("a passing example gives %q", findings[0].Message)
	case !t.example.Fails:
		return "", nil
	case len(findings) == 0:
		return result.ExampleMissing, errors.New("a failing example gives no finding")
	case !slices.ContainsFunc(findings, func(f engine.Finding) bool { return strings.Contains(f.Message, t.example.Message) }):
		return result.ExampleWrong, fmt.Errorf("the message %q does not hold %q", findings[0].Message, t.example.Message)
	case t.example.Fixed == "":
		return "", nil
	}
	return t.checkFix(fixes, findings, check)
}

func (t trial) checkFix(fixes *fix.Set, findings []engine.Finding, check func() ([]engine.Finding, error)) (kind string, err error) {
	for pass := 0; pass < fix.MaxPasses && fixes.Apply(findings); pass++ {
		if findings, err = check(); err != nil {
			return result.ExampleBroken, err
		}
	}
	fixed := strings.Join(fixes.Texts(), "\n")
	switch {
	case fixed == "":
		return result.ExampleWrong, errors.New("the rule fixes nothing")
	case !strings.Contains(fixed, t.example.Fixed):
		return result.ExampleWrong, fmt.Errorf("the fix gives %q, which does not hold %q", fixed, t.example.Fixed)
	case len(findings) > 0:
		return result.ExampleWrong, fmt.Errorf("after the fix, the rule still says %q", findings[0].Message)
	}
	return "", nil
}
