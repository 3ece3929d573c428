package repolint

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A target is one thing to check, of which nothing has been read yet.
type target struct {
	kind kind
	// name is its path from the root.
	name   string
	policy *engine.Policy
	// rule is the one rule for theRepo and for anAbsence.
	rule *engine.Rule
	// matches tells the rules for aFile and aPart.
	matches func(*engine.Rule) bool
	part    agent.Part
	// isNamed reports that the user named aPart, or a script that it may start, and not only something else in its plugin.
	isNamed bool
}

type kind int

const (
	theRepo kind = iota
	aPlugin
	aFile
	// aPart is a file as one host reads it.
	aPart
	// anExtra is a file of an upload that lies in no skill and is no part.
	anExtra
	// anAbsence stands for the file that a rule requires, when none matches.
	anAbsence
)

func (s *Selection) findTargets(r *root) error {
	aliases := r.tree.Aliases()
	names := slices.Concat(r.tree.Entries(), slices.Sorted(maps.Keys(aliases)))
	if !s.cfg.Project.IsUpload() { // An upload is no repository.
		s.addOnce(r, names)
	} else if err := s.addExtras(r); err != nil {
		return err
	}
	if err := s.findDeclared(r); err != nil {
		return err
	}
	return s.addFiles(r, names, aliases)
}

// findDeclared finds the plugins and the parts anew. They depend on what manifests and marketplaces say, which a fix can change.
func (s *Selection) findDeclared(r *root) error {
	r.targets = slices.DeleteFunc(r.targets, func(t target) bool { return t.kind == aPlugin || t.kind == aPart })
	r.parts, r.scripts, r.faults = nil, nil, slices.Clone(r.unlisted)
	if err := s.addPlugins(r); err != nil {
		return err
	}
	return s.addParts(r)
}

// addOnce adds what is checked once for the repository. A rule that several of its policies
// have runs with the settings of the first.
func (s *Selection) addOnce(r *root, names []string) {
	seen := map[[2]string]bool{}
	for _, policy := range r.policies {
		for _, rule := range policy.Rules() {
			identity := [2]string{rule.ID, rule.At.Path}
			if !repo.Owns(rule) || seen[identity] || !policy.MayBeOn(rule) {
				continue
			}
			seen[identity] = true
			if rule.Scope == repo.Scope.Name {
				r.targets = append(r.targets, target{kind: theRepo, name: ".", policy: policy, rule: rule})
			}
			if len(rule.Files) > 0 && !rule.Builtin && !slices.ContainsFunc(names, rule.Files.Has) {
				s.addIdle(r, policy, rule)
			}
		}
	}
}

// addExtras is for an upload, all of which has one policy.
func (s *Selection) addExtras(r *root) error {
	names, err := repo.Open(r.tree, nil, s.cfg.Admitter(r.policies...)).Extras()
	for _, name := range names {
		if !s.cfg.Excluded(filepath.Join(r.dir, name)) {
			r.targets = append(r.targets, target{kind: anExtra, name: name, policy: r.policies[0]})
		}
	}
	return err
}

// Extras returns the display paths of an upload's files that lie in no skill and are no parts.
func (s *Selection) Extras() (paths []string) {
	for _, r := range s.roots {
		for _, t := range r.targets {
			if t.kind == anExtra {
				paths = append(paths, s.cfg.Project.Display(filepath.Join(r.dir, t.name)))
			}
		}
	}
	return paths
}

// addIdle deals with a rule that matches no file. That may be a slip, unless a shared pack has it for other repositories.
func (s *Selection) addIdle(r *root, policy *engine.Policy, rule *engine.Rule) {
	isOfSuperproject := func(pack engine.PackInfo) bool {
		return config.IsFile(pack.Path) && !project.Within(r.dir, s.cfg.Real(pack.Path))
	}
	switch {
	case rule.Required:
		r.targets = append(r.targets, target{kind: anAbsence, name: ".", policy: policy, rule: rule})
	case config.IsFile(rule.At.Path), s.cfg.Replaced(), slices.ContainsFunc(policy.Packs(), isOfSuperproject):
		const notice = "%s checks nothing, since no file matches %s from the folder %s"
		s.Notices = append(s.Notices, fmt.Sprintf(notice, rule.ID, strings.Join(rule.Files, ", "), filepath.Base(r.dir)))
	}
}

// rulesOn returns the rules of a scope in all of the repository's policies.
func (r *root) rulesOn(scope engine.Scope) []*engine.Rule {
	var rules []*engine.Rule
	for _, policy := range r.policies {
		rules = append(rules, policy.Rules()...)
	}
	return slices.DeleteFunc(rules, func(rule *engine.Rule) bool { return rule.Scope != scope.Name })
}

func (s *Selection) addPlugins(r *root) error {
	if len(r.rulesOn(repo.PluginScope)) == 0 {
		return nil
	}
	whole := repo.Open(r.tree, nil, s.cfg.Admitter(r.policies...))
	dirs, err := whole.PluginDirs()
	if err != nil {
		r.faults = append(r.faults, unchecked(whole.Path, err))
	}
	for _, name := range dirs {
		dir := filepath.Join(r.dir, name)
		if !r.covers(dir) && !r.liesAround(dir) {
			continue
		}
		policy, err := s.policyIn(r, dir)
		if err != nil {
			return err
		}
		if policy != nil && slices.ContainsFunc(policy.Rules(), isOnPlugins) {
			r.targets = append(r.targets, target{kind: aPlugin, name: name, policy: policy})
		}
	}
	return nil
}

func isOnPlugins(rule *engine.Rule) bool { return rule.Scope == repo.PluginScope.Name }

// addFiles adds the files that a rule matches. One that has an alias is checked by
// that name only for the rules that miss its own.
func (s *Selection) addFiles(r *root, names []string, aliases map[string]string) error {
	rules := slices.DeleteFunc(r.rulesOn(repo.FileScope), func(rule *engine.Rule) bool { return len(rule.Files) == 0 })
	for _, name := range names {
		matches := func(rule *engine.Rule) bool {
			return rule.Files.Has(name) && (aliases[name] == "" || !rule.Files.Has(aliases[name]))
		}
		file := filepath.Join(r.dir, name)
		if !slices.ContainsFunc(rules, matches) || !r.covers(file) {
			continue
		}
		policy, err := s.policyIn(r, filepath.Dir(file))
		if err != nil {
			return err
		}
		if policy != nil && slices.ContainsFunc(policy.RulesOn(repo.FileScope.Name, s.cfg.Project.Display(file)), matches) {
			r.targets = append(r.targets, target{kind: aFile, name: name, policy: policy, matches: matches})
		}
	}
	return nil
}

// policyIn returns the policy of a folder, or nil if the folder belongs to another repository of the selection.
func (s *Selection) policyIn(r *root, dir string) (*engine.Policy, error) {
	policy, err := s.cfg.Policy(dir)
	if err != nil {
		return nil, err
	}
	own, err := s.cfg.Root(dir)
	if err != nil && hasOwnRules(policy) {
		return nil, err
	}
	if err == nil && own != r.dir && s.rootAt(own) != nil {
		return nil, nil
	}
	return policy, nil
}

// dir returns the folder that the names of its rules start at.
func (t target) dir() string {
	if t.kind == aPlugin {
		return t.name
	}
	return "."
}

// subject reads the target. files stand for [repo.Repo.Files] of its folder.
func (t target) subject(in *repo.Repo, files engine.Files) (engine.Subject, error) {
	switch t.kind {
	case aPlugin:
		return in.PluginSubject(t.name, files)
	case aFile:
		subject, err := in.FileSubject(t.name, files)
		subject.Only = t.matches
		return subject, err
	case aPart:
		subject, err := in.PartSubject(t.part, files)
		subject.Only = t.matches
		return subject, err
	case anExtra:
		return in.ExtraSubject(t.name, files)
	case anAbsence:
		return in.MissingSubject(t.rule), nil
	default:
		subject := in.Subject()
		subject.Only = func(rule *engine.Rule) bool { return rule == t.rule }
		return subject, nil
	}
}
