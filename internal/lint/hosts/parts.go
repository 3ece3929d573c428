package hosts

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/parts"
	"github.com/skillcheck/skillcheck/internal/lint/repolint"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
)

// A checkedPart is what the rules said of one file for one host.
type checkedPart struct {
	repolint.Part
	engine.Result
	path, kind string
}

// addParts adds the named parts to the table, and returns the plugins that some host refuses.
func addParts(ctx context.Context, table *result.Hosts, selection *repolint.Selection) (lostPlugins, error) {
	checked, err := repolint.EachPart(ctx, selection, func(part repolint.Part) checkedPart { return checkPart(ctx, part) })
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(checked, func(a, b checkedPart) int { return cmp.Compare(a.path, b.path) })
	lost := lostPlugins{}
	var all engine.Result
	var rows []result.HostsPart
	for _, part := range checked {
		switch dropsPlugin := lost.note(part); {
		case !part.Named && !dropsPlugin:
		case part.Meant:
			all.Add(part.Result)
		default: // Its cell has the causes, whose advice is not for its author.
			all.Add(engine.Result{Faults: part.Faults})
		}
	}
	for _, part := range checked {
		if !part.Named {
			continue
		}
		if len(rows) == 0 || rows[len(rows)-1].Path != part.path {
			rows = append(rows, result.HostsPart{Path: part.path, Kind: part.kind, Hosts: map[string]result.HostVerdict{}})
		}
		cell := verdictOf(part.Host.Name, part.path, part.Result)
		cell.Borrowed = part.Borrowed
		if part.InPlugin {
			lost.drop(&cell, plugin{part.Host.Name, part.Dir}, part.path)
		}
		rows[len(rows)-1].Hosts[part.Host.Name] = cell
	}
	for _, row := range rows {
		table.AddPart(row)
	}
	all.Findings, all.Faults = repolint.MergeHosts(all.Findings), repolint.MergeFaults(all.Faults)
	table.Checks.Add(result.NewChecks(all))
	return lost, nil
}

func checkPart(ctx context.Context, part repolint.Part) checkedPart {
	checked := checkedPart{Part: part, path: part.Subject.At.Path, kind: part.Place.Kind}
	checked.Subject = engine.Subject{} // It need not hold on to the file.
	if part.Err != nil {
		checked.Faults = []engine.Fault{{Rule: "hosts", Subject: checked.path, Err: part.Err}}
		return checked
	}
	checked.kind = part.Subject.Facts.(repo.FileFacts).Part.Kind
	all := effectsOnFile(ctx, part.Policy, part.Subject)
	checked.Findings = rootCauses(part.Policy, all.Findings)
	checked.Faults = slices.DeleteFunc(all.Faults, func(f engine.Fault) bool { return repo.IsTold(f, all.Findings) })
	return checked
}

// checkLooseFiles returns the effects of the files that are neither skills nor parts, such as a skill without a folder.
func checkLooseFiles(ctx context.Context, selection *repolint.Selection) (all engine.Result) {
	selection.EachLooseFile(func(policy *engine.Policy, subject engine.Subject, err error) {
		if err != nil {
			all.Faults = append(all.Faults, engine.Fault{Rule: "hosts", Subject: subject.At.Path, Err: err})
			return
		}
		all.Add(effectsOnFile(ctx, policy, subject))
	})
	return all
}

// effectsOnFile is [effectsOn] with the rules that select a file.
func effectsOnFile(ctx context.Context, policy *engine.Policy, subject engine.Subject) engine.Result {
	rules := slices.DeleteFunc(rulesWithEffect(policy, repo.FileScope), func(rule *engine.Rule) bool { return !subject.Only(rule) })
	return effectsOn(ctx, policy, rules, subject)
}

// rootCauses returns the findings that no other supersedes. Of two that would hide each other, one stays.
func rootCauses(policy *engine.Policy, findings []engine.Finding) []engine.Finding {
	left := engine.Result{Findings: slices.Clone(findings)}
	policy.Overrule(&left)
	for _, cause := range findings {
		if slices.ContainsFunc(left.Findings, func(f engine.Finding) bool { return f.Rule == cause.Rule }) {
			left.Findings = slices.DeleteFunc(left.Findings, func(f engine.Finding) bool { return policy.Rule(cause.Rule).Supersedes(f.Rule) })
		}
	}
	return left.Findings
}

// A plugin is an absolute folder as one host installs it.
type plugin struct{ host, dir string }

// lostPlugins holds why a host refuses each of some plugins.
type lostPlugins map[plugin][]result.Cause

// note reports whether a part makes its host refuse its plugin, and keeps the causes.
func (l lostPlugins) note(part checkedPart) (isLost bool) {
	for _, f := range part.Findings {
		effect := f.Effect[part.Host.Name]
		if part.InPlugin && (effect == pluginDropped || effect == result.Dropped && part.kind == parts.Manifest) {
			key := plugin{part.Host.Name, part.Dir}
			l[key] = append(l[key], result.Cause{Rule: f.Rule, Path: f.At.Path, Line: f.At.Line, Message: f.Message})
			isLost = true
		}
	}
	return isLost
}

// drop changes the verdict on a file of a plugin that is lost.
func (l lostPlugins) drop(cell *result.HostVerdict, in plugin, path string) {
	for _, cause := range l[in] {
		cell.Verdict = result.Dropped
		if cause.Path != path {
			cell.Causes = append(cell.Causes, cause)
		}
	}
}

// dropSkill changes the verdict on a skill that reaches a host only through a plugin that is lost.
func (l lostPlugins) dropSkill(cell *result.HostVerdict, host string, s *skill.Skill) {
	if len(l) == 0 {
		return
	}
	s.NeedPlacements()
	if slices.ContainsFunc(s.Placements, func(p skill.Placement) bool { return p.Host == host }) {
		return
	}
	for dir := s.Found.Files.Real(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if l[plugin{host, dir}] != nil {
			cell.Borrowed = cell.Verdict != result.Dropped && !slices.Contains(s.Targets, host) // Its own fault still counts.
			l.drop(cell, plugin{host, dir}, s.Path)
			return
		}
		isThere := func(mark string) bool { return s.Found.Files.Project().Exists(filepath.Join(dir, mark)) }
		if slices.ContainsFunc(agent.PluginMarks(), isThere) {
			return // The skill belongs to this plugin, and to none above.
		}
	}
}
