package hosts

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
)

// A checkedGroup is a row for each skill of a group, and all that the rules said.
type checkedGroup struct {
	engine.Result
	rows []result.HostsSkill
}

func checkGroup(ctx context.Context, cfg *config.Config, g *lint.Group, lost lostPlugins) (all checkedGroup, err error) {
	skills, catalogs, err := g.Open(ctx, cfg.Project, 0, skill.Open)
	if err != nil {
		return all, err
	}
	rules := rulesWithEffect(g.Policy, skill.Scope)
	checked, err := parallel.Map(ctx, 0, skills, func(s *skill.Skill) engine.Result {
		s.TellSecrets(cfg.Gate)
		return check(ctx, g.Policy, rules, s)
	})
	if err != nil {
		return all, err
	}

	ofCatalogs := map[string][]engine.Finding{} // by path
	shortened := map[*skill.Skill]string{}
	for _, c := range catalogs {
		all.Add(checkInput(ctx, g.Policy, c))
		if len(c.Skills) == 0 {
			continue
		}
		shown, err := skill.Shortened(g.Policy, c.Installed, cfg.Gate.Mask)
		if err != nil {
			return all, err
		}
		maps.Copy(shortened, shown)
		effects := effectsOn(ctx, g.Policy, rulesWithEffect(g.Policy, skill.CatalogScope), c.Subject())
		all.Add(effects)
		for _, finding := range effects.Findings {
			ofCatalogs[finding.At.Path] = append(ofCatalogs[finding.At.Path], finding)
		}
	}
	for i, s := range skills {
		all.Add(checked[i])
		checked[i].Add(engine.Result{Findings: ofCatalogs[s.Path]})
		all.rows = append(all.rows, row(s, checked[i], lost, shortened))
	}
	return all, ctx.Err()
}

// checkInput returns what makes the table less than it seems: the places that were
// left out, and a misspelt host, which would make errors pass as warnings.
func checkInput(ctx context.Context, policy *engine.Policy, c *skill.Catalog) (checked engine.Result) {
	if len(c.Unread) > 0 {
		sorted := c.Sort(policy.Check(ctx, c.Subject()))
		checked.Add(sorted.OnUnread)
		checked.Add(engine.Result{Findings: sorted.OnCheckout})
	}
	if len(c.Skills) > 0 {
		checked.Add(policy.CheckRules(ctx, c.Subject(), rulesOnSettings(policy)...))
	}
	return checked
}

// rulesOnSettings returns the rules that check the hosts' parameters: those of their pack
// that run once for a catalog, have no effect on a host, and never look at the catalog.
func rulesOnSettings(policy *engine.Policy) []*engine.Rule {
	return slices.DeleteFunc(policy.Rules(), func(rule *engine.Rule) bool {
		isCandidate := rule.Pack == packName && rule.Scope == skill.CatalogScope.Name && rule.Effect == ""
		return !isCandidate || policy.RuleReads(rule, "catalog")
	})
}

func rulesWithEffect(policy *engine.Policy, scope engine.Scope) []*engine.Rule {
	return slices.DeleteFunc(policy.Rules(), func(rule *engine.Rule) bool { return rule.Scope != scope.Name || rule.Effect == "" })
}

func check(ctx context.Context, policy *engine.Policy, rules []*engine.Rule, s *skill.Skill) engine.Result {
	if s.Unreadable != "" {
		return engine.Result{Faults: []engine.Fault{{Rule: "hosts", Subject: s.Path, Err: errors.New(s.Unreadable)}}}
	}
	s.NeedHosts()
	return effectsOn(ctx, policy, rules, s.Subject())
}

// effectsOn returns the findings that have an effect on some host.
func effectsOn(ctx context.Context, policy *engine.Policy, rules []*engine.Rule, subject engine.Subject) engine.Result {
	checked := policy.CheckRules(ctx, subject, rules...)
	checked.Findings = slices.DeleteFunc(checked.Findings, func(f engine.Finding) bool { return len(f.Effect) == 0 })
	for _, finding := range checked.Findings {
		if err := checkEffect(finding.Effect); err != nil {
			checked.Faults = append(checked.Faults, engine.Fault{Rule: finding.Rule, Subject: subject.At.Path, Err: err})
		}
	}
	return checked
}
