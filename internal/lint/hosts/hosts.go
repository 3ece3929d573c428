// Package hosts works out what each host does with each skill, from the effects
// that rules declare.
package hosts

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
)

// Run returns the table for the skills under the paths. A rule counts whatever
// severity is configured for it, since turning a rule off changes no host.
func Run(ctx context.Context, cfg *config.Config, paths []string) (*result.Hosts, error) {
	groups, err := lint.Select(ctx, cfg, paths)
	if err != nil {
		return nil, err
	}
	table := &result.Hosts{Version: result.Version, Command: "hosts"}
	table.Findings = []result.Finding{}
	for _, g := range groups {
		table.Hosts, err = columns(g)
		if err != nil {
			return nil, err
		}
		checked, err := parallel.Await(ctx, func() (checkedGroup, error) { return checkGroup(ctx, cfg.Project, g) })
		if err != nil {
			return nil, err
		}
		for _, row := range checked.rows {
			table.Add(row)
		}
		checks := result.NewChecks(checked.Result)
		checks.Findings = result.WithoutRepeats(checks.Findings, table.Findings) // Groups may share a catalog.
		table.Checks.Add(checks)
	}
	result.SortFindings(table.Findings)
	return table, nil
}

// packName is the pack that holds the hosts' versions and limits as its parameters.
const packName = "hosts"

func columns(g *lint.Group) ([]result.Host, error) {
	if !g.Policy.HasPack(packName) {
		return nil, fmt.Errorf("the packs in use do not include %[1]q; extend it, or pass --pack %[1]s", packName)
	}
	var params struct {
		Versions map[string]string `json:"versions"`
	}
	if err := g.Policy.DecodeParams(packName, "", &params); err != nil {
		return nil, err
	}
	var hosts []result.Host
	for _, host := range agent.Hosts {
		hosts = append(hosts, result.Host{Name: host.Name, Title: host.Title, Version: params.Versions[host.Name]})
	}
	return hosts, nil
}

// gravity lists the verdicts from the mildest.
var gravity = []string{result.Loads, result.Damaged, result.Unknown, result.Dropped}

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
