package repolint

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/parts"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Part is one file as one host reads it, ready to be checked.
type Part struct {
	agent.Part
	// Dir is the absolute path of its Root.
	Dir string
	// Named reports that it lies under a path that the user named, and not only in a plugin around one.
	Named bool
	// Meant reports that it is written for its host, or that the host is a target.
	Meant  bool
	Policy *engine.Policy
	// Subject has only its position if Err says why the file cannot be read.
	Subject engine.Subject
	Err     error
}

// EachPart calls check for every part that was found, whether or not a rule is on for it.
func EachPart[T any](ctx context.Context, s *Selection, check func(Part) T) ([]T, error) {
	var all []T
	for _, r := range s.roots {
		checked, err := parallel.Map(ctx, 0, r.parts, func(t target) T {
			in := repo.Open(r.tree, nil, s.cfg.Admitter(t.policy))
			part := Part{Part: t.part, Dir: filepath.Join(r.dir, t.part.Root), Policy: t.policy}
			part.Named, part.Meant = t.isNamed, isMeant(t, in.Display(t.name))
			part.Subject, part.Err = t.subject(in, in.Files("."))
			part.Subject.At.Path = in.Display(t.name)
			return check(part)
		})
		if err != nil {
			return nil, err
		}
		all = append(all, checked...)
	}
	return all, nil
}

// EachLooseFile calls check for every file that [Selection.KeepParts] set aside and that a rule with an effect on hosts selects.
func (s *Selection) EachLooseFile(check func(*engine.Policy, engine.Subject, error)) {
	for _, r := range s.roots {
		for _, t := range r.loose {
			in := repo.Open(r.tree, nil, s.cfg.Admitter(t.policy))
			subject, err := t.subject(in, in.Files("."))
			subject.At.Path = in.Display(t.name)
			check(t.policy, subject, err)
		}
	}
}

// KeepParts narrows the selection to the parts under the named paths, whether or not a rule is on for them.
func (s *Selection) KeepParts() {
	for _, r := range s.roots {
		withEffect := slices.DeleteFunc(r.rulesOn(repo.FileScope), func(rule *engine.Rule) bool { return rule.Effect == "" })
		r.loose = slices.DeleteFunc(r.targets, func(t target) bool { return t.kind != aFile || !slices.ContainsFunc(withEffect, t.matches) })
		r.targets = slices.DeleteFunc(slices.Clone(r.parts), func(t target) bool { return !t.isNamed })
	}
}

func (s *Selection) addParts(r *root) error {
	if !slices.ContainsFunc(r.rulesOn(repo.FileScope), func(rule *engine.Rule) bool { return len(rule.Parts) > 0 }) {
		return nil
	}
	in := repo.Open(r.tree, nil, s.cfg.Admitter(r.policies...))
	found := in.Parts()
	r.problems = r.findOmitted(in, found)
	isUnchecked := map[string]bool{}
	for _, problem := range r.problems {
		isUnchecked[problem.Path] = problem.Unchecked
	}
	for _, part := range found {
		file := filepath.Join(r.dir, part.Name)
		isNamed := r.covers(file)
		isWanted := isNamed || part.InPlugin && r.liesAround(filepath.Join(r.dir, part.Root))
		if !isWanted || isUnchecked[in.Display(part.Name)] {
			continue
		}
		if scripts := r.namedScriptsOf(part); len(scripts) > 0 {
			r.scripts, isNamed = append(r.scripts, scripts...), true
		}
		policy, err := s.policyIn(r, filepath.Dir(file))
		if err != nil {
			return err
		}
		if policy == nil {
			continue
		}
		matches := func(rule *engine.Rule) bool { return repo.OnPart(rule, part) }
		t := target{kind: aPart, name: part.Name, policy: policy, matches: matches, part: part, isNamed: isNamed}
		r.parts = append(r.parts, t)
		shown := s.cfg.Project.Display(file)
		if isNamed && slices.ContainsFunc(policy.RulesOn(repo.FileScope.Name, shown), matches) && isMeant(t, shown) {
			r.targets = append(r.targets, t)
		}
	}
	return nil
}

// namedScriptsOf returns the files that the user named and that a part may start.
func (r *root) namedScriptsOf(part agent.Part) []string {
	return slices.DeleteFunc(slices.Clone(r.paths), func(named string) bool { return !r.mayStart(part, named) })
}

// MayStart reports whether a part that is checked may start the file at a real path.
func (s *Selection) MayStart(path string) bool {
	return slices.ContainsFunc(s.roots, func(r *root) bool {
		return slices.ContainsFunc(r.targets, func(t target) bool { return t.kind == aPart && r.mayStart(t.part, path) })
	})
}

// mayStart reports whether a file lies in a part's plugin, and its name stands among the part's hooks or servers.
func (r *root) mayStart(part agent.Part, path string) bool {
	kinds := part.Place.Kinds()
	if !slices.Contains(kinds, parts.Hooks) && !slices.Contains(kinds, parts.MCP) {
		return false
	}
	if !project.Within(filepath.Join(r.dir, part.Root), path) || !r.tree.Project().IsFile(path) {
		return false
	}
	file, _ := r.tree.Read(part.Name) // A part that cannot be read starts nothing.
	return file != nil && strings.Contains(file.Text, filepath.Base(path))
}

// isMeant reports whether a part is for its host. One that is written for another is so only if the host is a target.
func isMeant(t target, shown string) bool {
	return !t.part.Borrowed || slices.Contains(config.Targets(t.policy, shown), t.part.Host.Name)
}

// MergeHosts makes one finding of those that a rule has at one place for several hosts, with all their effects.
func MergeHosts(findings []engine.Finding) []engine.Finding {
	type identity struct {
		rule, path, message string
		line, column        int
	}
	index := map[identity]int{}
	var merged []engine.Finding
	for _, f := range findings {
		id := identity{f.Rule, f.At.Path, f.Message, f.At.Line, f.At.Column}
		if i, isRepeat := index[id]; isRepeat {
			merge(&merged[i], f)
			continue
		}
		index[id] = len(merged)
		merged = append(merged, f)
	}
	return merged
}

// MergeFaults drops the repeats of a fault that several hosts have with one file.
func MergeFaults(faults []engine.Fault) []engine.Fault {
	seen := map[[3]string]bool{}
	return slices.DeleteFunc(faults, func(f engine.Fault) bool {
		id := [3]string{f.Rule, f.Subject, f.Err.Error()}
		isRepeat := seen[id]
		seen[id] = true
		return isRepeat
	})
}

func merge(into *engine.Finding, other engine.Finding) {
	if into.Severity.Below(other.Severity) {
		into.Severity = other.Severity
	}
	if len(other.Effect) > 0 {
		effect := maps.Clone(other.Effect)
		maps.Copy(effect, into.Effect)
		into.Effect = effect
	}
	if !strings.Contains(into.Detail, other.Detail) {
		into.Detail = strings.TrimSpace(into.Detail + "\n" + other.Detail)
	}
}
