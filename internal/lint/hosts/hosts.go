// Package hosts works out what each host does with each skill and each part, from the effects
// that rules declare.
package hosts

import (
	"context"
	"fmt"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/codex"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
)

// Run returns the table for the skills and parts under the paths. A rule counts whatever
// severity is configured for it, since turning a rule off changes no host.
func Run(ctx context.Context, cfg *config.Config, paths []string) (*result.Hosts, error) {
	table := &result.Hosts{Version: result.Version, Command: "hosts", Skills: []result.HostsSkill{}, Parts: []result.HostsPart{}}
	table.Findings = []result.Finding{}
	for source, err := range lint.Sources(ctx, cfg, paths) {
		if err == nil {
			err = addRows(ctx, table, source.Config, source.Paths)
		}
		if err != nil {
			return nil, err
		}
		table.Notices = append(table.Notices, source.Notices()...)
	}
	result.SortFindings(table.Findings)
	return table, nil
}

func addRows(ctx context.Context, table *result.Hosts, cfg *config.Config, paths []string) error {
	groups, beyond, err := lint.Select(ctx, cfg, paths)
	if err != nil {
		return err
	}
	table.Notices = append(table.Notices, beyond.Notices...)
	policies := beyond.Policies()
	for _, g := range groups {
		policies = append(policies, g.Policy)
	}
	for _, policy := range policies {
		table.Hosts, err = columns(policy)
		if err != nil {
			return err
		}
	}
	lost, err := addParts(ctx, table, beyond)
	if err != nil {
		return err
	}
	table.Checks.Add(result.NewChecks(checkLooseFiles(ctx, beyond)))
	for _, g := range groups {
		checked, err := parallel.Await(ctx, func() (checkedGroup, error) { return checkGroup(ctx, cfg, g, lost) })
		if err != nil {
			return err
		}
		for _, row := range checked.rows {
			table.Add(row)
		}
		checks := result.NewChecks(checked.Result)
		checks.Findings = result.WithoutRepeats(checks.Findings, table.Findings) // Groups may share a catalog.
		table.Checks.Add(checks)
	}
	return nil
}

// packName is the pack that holds the hosts' versions and limits as its parameters.
const packName = "hosts"

func columns(policy *engine.Policy) ([]result.Host, error) {
	if !policy.HasPack(packName) {
		return nil, fmt.Errorf("the packs in use do not include %[1]q; extend it, or pass --pack %[1]s", packName)
	}
	var params struct {
		Versions map[string]string `json:"versions"`
	}
	if err := policy.DecodeParams(packName, "", &params); err != nil {
		return nil, err
	}
	var hosts []result.Host
	for _, host := range agent.Hosts {
		hosts = append(hosts, result.Host{Name: host.Name, Title: host.Title, Version: params.Versions[host.Name]})
	}
	return hosts, nil
}

func row(s *skill.Skill, checked engine.Result, lost lostPlugins, shortened map[*skill.Skill]string) result.HostsSkill {
	row := result.HostsSkill{Path: s.Path, Hosts: map[string]result.HostVerdict{}}
	for _, host := range agent.Hosts {
		cell := verdictOf(host.Name, s.Path, checked)
		lost.dropSkill(&cell, host.Name, s)
		if reading := s.Hosts[host.Name]; cell.Verdict == result.Loads || cell.Verdict == result.Damaged {
			cell.Name, cell.Description, cell.Manual = reading.Name, reading.Description, reading.Manual
			if shown, isCut := shortened[s]; isCut && host.Name == codex.Host.Name {
				cell.Description = shown
			}
		}
		row.Hosts[host.Name] = cell
	}
	return row
}
