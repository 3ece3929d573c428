// Package hosts works out what each host does with each skill, from the effects
// that rules declare.
package hosts

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/parallel"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/source"
)

// Run returns the table for the skills under the paths. A rule counts whatever
// severity is configured for it, since turning a rule off changes no host.
func Run(ctx context.Context, cfg *config.Config, paths []string) (*result.Hosts, error) {
	groups, err := lint.Select(cfg, paths)
	if err != nil {
		return nil, err
	}
	table := &result.Hosts{Version: result.Version, Command: "hosts"}
	var all engine.Result
	for _, g := range groups {
		if table.Hosts, err = columns(g.Policy); err != nil {
			return nil, err
		}
		skills, catalogs, err := g.Open(ctx, 0, skill.Open)
		if err != nil {
			return nil, err
		}
		// A misspelt host would make errors pass as warnings. A user's own pack "hosts" may lack the rule.
		if targets := g.Policy.Rule("hosts/targets"); targets != nil && targets.Scope == skill.CatalogScope.Name {
			for _, c := range catalogs {
				all.Add(g.Policy.CheckRules(ctx, c.Subject(), targets))
			}
		}
		rules := slices.DeleteFunc(slices.Clone(g.Policy.Rules()), func(rule *engine.Rule) bool {
			return rule.Scope != skill.Scope.Name || rule.Effect == ""
		})
		checked, err := parallel.Map(ctx, 0, skills, func(s *skill.Skill) engine.Result { return check(ctx, g.Policy, rules, s) })
		if err != nil {
			return nil, err
		}
		for i, s := range skills {
			table.Add(row(s, checked[i]))
			all.Add(checked[i])
		}
	}
	table.Checks = result.NewChecks(all)
	return table, nil
}

func columns(policy *engine.Policy) ([]result.Host, error) {
	if !slices.ContainsFunc(policy.Packs(), func(pack engine.PackInfo) bool { return pack.Name == "hosts" }) {
		return nil, errors.New(`the packs in use do not include "hosts"; extend it, or pass --pack hosts`)
	}
	var params struct {
		Versions map[string]string `json:"versions"`
	}
	if err := policy.DecodeParams("hosts", "", &params); err != nil {
		return nil, err
	}
	var hosts []result.Host
	for _, host := range agent.Hosts {
		hosts = append(hosts, result.Host{Name: host.Name, Title: host.Title, Version: params.Versions[host.Name]})
	}
	return hosts, nil
}

// check returns the findings that have an effect on some host.
func check(ctx context.Context, policy *engine.Policy, rules []*engine.Rule, s *skill.Skill) engine.Result {
	if s.Unreadable != "" {
		return engine.Result{Faults: []engine.Fault{{Rule: "hosts", Subject: s.Path, Err: errors.New(s.Unreadable)}}}
	}
	s.Need("hosts")
	checked := policy.CheckRules(ctx, s.Subject(), rules...)
	checked.Findings = slices.DeleteFunc(checked.Findings, func(f engine.Finding) bool { return len(f.Effect) == 0 })
	for _, finding := range checked.Findings {
		if err := checkEffect(finding.Effect); err != nil {
			checked.Faults = append(checked.Faults, engine.Fault{Rule: finding.Rule, Subject: s.Path, Err: err})
		}
	}
	return checked
}

// gravity lists the verdicts from the mildest.
var gravity = []string{result.Loads, result.Damaged, result.Unknown, result.Dropped}

func checkEffect(effect map[string]string) error {
	for _, host := range slices.Sorted(maps.Keys(effect)) {
		if !slices.Contains(agent.Names(), host) {
			return fmt.Errorf("its effect names the unknown host %q%s", host, source.Suggest(host, agent.Names()))
		} else if !slices.Contains(gravity, effect[host]) {
			return fmt.Errorf("it has the unknown effect %q%s", effect[host], source.Suggest(effect[host], gravity))
		}
	}
	return nil
}

func row(s *skill.Skill, checked engine.Result) result.HostsSkill {
	row := result.HostsSkill{Path: s.Path, Hosts: map[string]result.HostVerdict{}}
	for _, host := range agent.Hosts {
		cell := result.HostVerdict{Verdict: result.Loads}
		if len(checked.Faults) > 0 {
			cell.Verdict = result.Unknown
		}
		for _, finding := range checked.Findings {
			effect := finding.Effect[host.Name]
			if slices.Index(gravity, effect) > 0 {
				cell.Causes = append(cell.Causes, result.Cause{Rule: finding.Rule, Line: finding.At.Line, Message: finding.Message})
			}
			if slices.Index(gravity, effect) > slices.Index(gravity, cell.Verdict) {
				cell.Verdict = effect
			}
		}
		if reading := s.Hosts[host.Name]; cell.Verdict == result.Loads || cell.Verdict == result.Damaged {
			cell.Name, cell.Description, cell.Manual = reading.Name, reading.Description, reading.Manual
		}
		row.Hosts[host.Name] = cell
	}
	return row
}
