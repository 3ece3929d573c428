package lint

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
)

// A survey knows what a run has examined, and so where no finding means that none is there.
type survey struct {
	cfg      *config.Config
	selected *selected
	share    *share
	// skills are keyed by their real folders.
	skills map[string]*surveyed
	// unsearched are the real paths of the folders and links that may hide skills, and of what was set aside.
	unsearched []string
	// setsAside reports that --tracked has set something aside, which a rule on many files may have read.
	setsAside bool
	faulted   map[string]bool    // by rule
	reporters map[string]bool    // by rule
	complete  map[string]bool    // by the folder of a catalog
	reported  map[[2]string]bool // by rule and display path
}

type surveyed struct {
	discover.Skill
	group *Group
	// reporters are the rules that have a finding in it.
	reporters []*engine.Rule
	// lacksNamed is nil until namesLeftOut is asked.
	lacksNamed *bool
}

// namesLeftOut reports whether the skill names a file that the checkout lacks, and that a rule could not look at.
func (in *surveyed) namesLeftOut() bool {
	if in.lacksNamed == nil {
		in.lacksNamed = new(skill.Open(in.Skill).NamesLeftOut())
	}
	return *in.lacksNamed
}

// isFenced reports whether the skill has a frontmatter that can be told from its body, or needs
// none: a configuration without the built-in rules may do without.
func (in *surveyed) isFenced() bool {
	defer in.Files.Release()
	file, _ := in.Files.Read(in.FileName) // A rule reports one that cannot be read.
	needsOne := slices.ContainsFunc(in.reporters, func(rule *engine.Rule) bool { return rule.Builtin })
	lacksFence := func(p frontmatter.Problem) bool { return p.Kind == "unclosed" || p.Kind == "missing" && needsOne }
	return file != nil && !slices.ContainsFunc(frontmatter.Read(file).Problems, lacksFence)
}

func newSurvey(r *run) *survey {
	cfg, from, checks := r.cfg, r.selected, r.report.Checks
	s := &survey{
		cfg: cfg, selected: from, share: r.share,
		skills: map[string]*surveyed{}, faulted: maps.Clone(r.halted), complete: map[string]bool{}, reported: map[[2]string]bool{},
		reporters: map[string]bool{}, unsearched: slices.Clone(r.Untracked), setsAside: len(r.Untracked) > 0,
	}
	for _, g := range from.groups {
		for _, found := range g.Found {
			s.skills[filepath.Dir(cfg.Real(found.Path))] = &surveyed{Skill: found, group: g}
		}
		for _, problem := range g.Problems {
			s.unsearched = append(s.unsearched, cfg.Real(problem.Path))
		}
	}
	for _, fault := range checks.Faults {
		s.faulted[fault.Rule] = true
	}
	for _, f := range checks.Findings {
		s.reported[[2]string{f.Rule, f.Path}], s.reporters[f.Rule] = true, true
		if in, _ := s.skillAround(cfg.Real(f.Path)); in != nil {
			if rule := in.group.Policy.Rule(f.Rule); rule != nil && !slices.Contains(in.reporters, rule) {
				in.reporters = append(in.reporters, rule)
			}
		}
	}
	return s
}

// skillAround returns the selected skill that a real path lies in, or nil, and the path's name within it.
func (s *survey) skillAround(file string) (*surveyed, string) {
	for dir := range project.Upward(filepath.Dir(file)) {
		if in := s.skills[dir]; in != nil {
			return in, project.Below(dir, file)
		}
	}
	return nil, ""
}

// isUnacceptable reports whether a finding is one that no baseline accepts: that of a locked rule, of a
// rule on a change, whose entry would also excuse each later change, or on what stands in for a file here.
func (s *survey) isUnacceptable(f result.Finding) bool {
	if s.cfg.Checkout.GapAt(s.cfg.Real(f.Path)) != "" {
		return true
	}
	if policy, rule := s.ruleBeyondSkills(f.Rule, f.Path); rule != nil {
		return rule.LockedBy != "" || repo.IsOnChange(policy, rule)
	}
	groups := s.selected.groups
	if in, _ := s.skillAround(s.cfg.Real(f.Path)); in != nil {
		groups = []*Group{in.group}
	}
	return slices.ContainsFunc(groups, func(g *Group) bool {
		rule := g.Policy.Rule(f.Rule)
		return rule != nil && rule.LockedBy != ""
	})
}

// examined reports whether this run would have found an entry's finding if it were still there.
func (s *survey) examined(entry result.Accepted) bool {
	file := s.cfg.Real(entry.Path)
	if s.faulted[entry.Rule] || slices.ContainsFunc(s.unsearched, func(dir string) bool { return project.Within(dir, file) }) {
		return false
	}
	if s.cfg.Checkout.GapAt(file) != "" {
		return false
	}
	if policy, rule := s.ruleBeyondSkills(entry.Rule, entry.Path); rule != nil {
		return s.examinedBeyondSkills(policy, rule, entry.Path)
	}
	in, name := s.skillAround(file)
	_, err := s.cfg.Project.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		isOurs := s.share.ownsRest() && s.selected.covers(entry.Path)
		if in != nil {
			isOurs = s.share.owns(path.Dir(in.Path))
		}
		return isOurs && !s.cfg.Checkout.Tracks(file) && !s.cfg.Checkout.Ignores(file)
	case err != nil:
		return false
	case in != nil:
		return s.examinedInSkill(entry, in, name)
	}
	return s.share.isWhole && s.selected.covers(entry.Path) && s.examinedBetweenSkills(entry, file)
}

// ruleBeyondSkills returns the rule on repositories, plugins or files that an id stands for at a path, and its policy, or nil.
func (s *survey) ruleBeyondSkills(id, path string) (*engine.Policy, *engine.Rule) {
	if !repo.Owns(s.cfg.Rule(id)) {
		return nil, nil
	}
	policies := s.selected.beyond.Policies()
	if own, err := s.cfg.Policy(path); err == nil {
		policies = slices.Insert(policies, 0, own)
	}
	for _, policy := range policies {
		if rule := policy.Rule(id); repo.Owns(rule) {
			return policy, rule
		}
	}
	return nil, nil
}

func (s *survey) examinedBeyondSkills(policy *engine.Policy, rule *engine.Rule, path string) bool {
	file := s.cfg.Real(path)
	if !s.cfg.Project.Exists(file) && s.cfg.Checkout.Tracks(file) {
		return false
	}
	if s.setsAside && rule.Scope != repo.FileScope.Name {
		return false
	}
	// What is no part may be a script of any, or be reached only through a part that is left out or does not parse.
	isIndirect := len(rule.Parts) > 0 && !s.selected.beyond.IsPart(file)
	if isIndirect && s.cfg.Project.Exists(file) && !s.selected.beyond.MayStart(file) {
		return false
	}
	hidesParts := func(problem discover.Problem) bool { return problem.Kind != discover.Ignored }
	if isIndirect && slices.ContainsFunc(s.selected.beyond.Problems(), hidesParts) {
		return false
	}
	// A rule on parts hides findings in the file that it checks. Any other may hide them anywhere.
	mayHide := func(other *engine.Rule) bool {
		isHere := len(other.Parts) == 0 || s.reported[[2]string{other.ID, path}] || isIndirect && s.reporters[other.ID]
		return repo.Owns(other) && other.Supersedes(rule.ID) && isHere
	}
	if s.share.changes != nil || !s.share.ownsRest() || len(s.faulted) > 0 || slices.ContainsFunc(policy.Rules(), mayHide) {
		return false
	}
	return !s.cfg.Checkout.Ignores(file) && s.selected.beyond.RunsFully(policy, rule, path)
}

func (s *survey) examinedInSkill(entry result.Accepted, in *surveyed, name string) bool {
	isHidden := slices.ContainsFunc(in.reporters, func(rule *engine.Rule) bool { return rule.Supersedes(entry.Rule) })
	if isHidden || !s.share.owns(path.Dir(in.Path)) || !slices.Contains(in.Files.Names(), name) {
		return false
	}
	defer in.Files.Release()
	if in.namesLeftOut() {
		return false
	}
	for _, name := range []string{in.FileName, name} {
		if file, _ := in.Files.Read(name); file == nil { // Most rules pass over a binary file too.
			return false
		}
	}
	return in.isFenced() && s.ran(in.group, entry, in.Catalog, in.Path)
}

// examinedBetweenSkills is for an entry on a catalog, or on a file in no skill that was selected.
func (s *survey) examinedBetweenSkills(entry result.Accepted, file string) bool {
	for dir := range project.Upward(filepath.Dir(file)) {
		if discover.HasSkillFile(s.cfg.Project, dir) {
			return false
		}
	}
	policy, err := s.cfg.Policy(file)
	g := s.selected.groupOf(policy)
	if err != nil || g == nil || s.cfg.Checkout.Ignores(file) || s.cfg.Excluded(file) {
		return false
	}
	if rule := policy.Rule(entry.Rule); rule != nil && rule.Scope != skill.CatalogScope.Name && s.cfg.Project.IsFile(file) {
		return false // The file may be left of a skill whose SKILL.md is away.
	}
	catalogs := g.catalogDirs()
	if !s.cfg.Project.IsFile(file) {
		abs := s.cfg.Project.Abs(entry.Path)
		return catalogs[abs] && s.ran(g, entry, abs, entry.Path)
	}
	for catalog := range catalogs { // A rule on any of them may have reported on the file.
		if !s.ran(g, entry, catalog, s.cfg.Project.Display(catalog)) {
			return false
		}
	}
	return len(catalogs) > 0
}

// ran reports whether an entry's rule was on for a subject, and saw all that it looks at.
func (s *survey) ran(g *Group, entry result.Accepted, catalog, subject string) bool {
	rule := g.Policy.Rule(entry.Rule)
	if rule == nil {
		// One that is built in, or holds elsewhere, may come back. Any other was deleted.
		return !s.cfg.Replaced() && s.cfg.Rule(entry.Rule) == nil && !engine.IsBuiltinRule(entry.Rule)
	}
	for _, path := range []string{subject, entry.Path} {
		if severity, _ := g.Policy.Severity(rule, path); severity == engine.Off {
			return false
		}
	}
	return s.selected.runsFully(g, rule.ID, catalog) && (rule.Scope != skill.CatalogScope.Name || s.isComplete(catalog))
}

func (s *survey) isComplete(catalog string) bool {
	complete, known := s.complete[catalog]
	if !known {
		dir := filepath.Dir(s.cfg.Real(filepath.Join(catalog, "SKILL.md")))
		hides := func(path string) bool { return project.Within(dir, path) }
		complete = !slices.ContainsFunc(s.unsearched, hides) && !s.cfg.Checkout.Lacks(dir) && !s.missesSkillIn(dir)
		s.complete[catalog] = complete
	}
	return complete
}

// missesSkillIn reports whether a catalog has a skill that is excluded, or whose fields could not be read.
func (s *survey) missesSkillIn(catalog string) bool {
	entries, _ := s.cfg.Project.ReadDir(catalog) // The search reports a folder that cannot be read.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		dir := filepath.Join(catalog, entry.Name())
		if in := s.skills[dir]; in != nil {
			return !in.isFenced()
		}
		return s.cfg.Excluded(dir) && discover.HasSkillFile(s.cfg.Project, dir)
	})
}
