// Package evalset finds a skill together with the folder that holds its eval
// files and histories.
package evalset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The names of the files that init writes.
const (
	TriggersFile = "triggers.json"
	CasesFile    = "cases.json"
)

// A Set is a skill and its eval folder.
type Set struct {
	// Name is the name by which results and histories know the skill.
	Name string
	// Skill is nil if only the eval folder exists, or if the cases belong to no skill.
	Skill *skill.Skill
	// Path is the folder of the skill or of its cases from the project's root, or "" if there is none.
	Path string
	// Dir is the display path of the eval folder, which may not exist yet.
	Dir string

	Project *project.Project
	Policy  *engine.Policy
	// Gate masks what is written to the eval folder.
	Gate *redact.Gate

	cfg *config.Config
	// named is what the user called the skill, and folder the name of its folder.
	named, folder string
	// namedDir is the eval folder if the user named one, and else "".
	namedDir string
	// base is the absolute path of the folder that holds .forge, or else the project's root.
	base string
}

// Open finds a skill by its path or name. Its eval folder is evalDir, unless that
// is "". A name that no skill has will do if its eval folder exists, or with anyName.
func Open(cfg *config.Config, pathOrName, evalDir string, anyName bool) (*Set, error) {
	set := &Set{Name: pathOrName, named: pathOrName, folder: pathOrName}
	set.Project = cfg.Project
	found, notFound := discover.One(cfg.Project, set.skillNamed(pathOrName))
	if notFound == nil {
		set.Skill = skill.Open(found)
		set.Name, set.folder = set.Skill.Label(), set.Skill.Folder
	} else if !discover.IsUnknown(notFound) {
		return nil, notFound
	}
	err := set.open(cfg, "", evalDir)
	if err == nil && notFound != nil && !anyName && !set.Exists() {
		err = notFound
	}
	return set, err
}

// For returns the set of a skill that is already open.
func For(cfg *config.Config, s *skill.Skill, evalDir string) (*Set, error) {
	set := &Set{Name: s.Label(), Skill: s, named: s.Dir, folder: s.Folder}
	return set, set.open(cfg, "", evalDir)
}

// Unowned returns the set of the cases in a folder that is no skill.
func Unowned(cfg *config.Config, dir, evalDir string) (*Set, error) {
	name := folderName(cfg.Project.Abs(dir))
	set := &Set{Name: name, named: dir, folder: name}
	return set, set.open(cfg, dir, evalDir)
}

// folderName returns the name of the eval folder for the skill or the cases at an absolute path.
func folderName(dir string) string { return filepath.Base(strings.TrimSuffix(dir, cases.TestsFolder)) }

// open completes a set. Its cases lie in dir if it has no skill, and nowhere but in the eval folder if that is "".
func (s *Set) open(cfg *config.Config, dir, evalDir string) (err error) {
	p := cfg.Project
	s.cfg = cfg
	s.Project, s.Gate, s.namedDir = p, cfg.Gate, evalDir
	if s.Skill != nil {
		dir = s.Skill.Dir
	}
	if dir != "" {
		s.Path = pathOf(p, dir)
	}
	if evalDir == "" {
		err = s.locate(cfg, dir)
	} else {
		s.Dir, s.base = p.Display(p.Abs(evalDir)), p.Root
	}
	if err != nil {
		return err
	}
	if p.IsFile(s.Dir) {
		return fmt.Errorf("%s is a file, and the eval folder should be there", s.Dir)
	}
	s.Policy, err = cfg.Policy(cmp.Or(dir, s.Dir))
	if err != nil || s.Skill == nil {
		return err
	}
	return cfg.Admit(s.Policy, s.Skill.Found)
}

// Exists reports whether the eval folder exists.
func (s *Set) Exists() bool { return s.Project.Exists(s.Dir) }

// Has reports whether the eval folder has a file.
func (s *Set) Has(name string) bool { return s.Project.Exists(s.File(name)) }

// CheckHas returns an error if git tracks one of some files in the eval folder, and the checkout does not have it.
func (s *Set) CheckHas(names ...string) error {
	var paths []string
	for _, name := range names {
		paths = append(paths, s.Project.Abs(s.File(name)))
	}
	return s.cfg.Checkout.CheckHas(paths...)
}

// File returns the display path of a file in the eval folder.
func (s *Set) File(name string) string { return filepath.ToSlash(filepath.Join(s.Dir, name)) }

// At returns the place of a finding on the whole set. Its path selects the settings.
func (s *Set) At() source.Span {
	if s.Skill == nil {
		return source.Top(s.Dir)
	}
	return s.Skill.Span
}

// SkillDir returns the skill's folder or, without a skill, the eval folder.
func (s *Set) SkillDir() string {
	if s.Skill == nil {
		return s.Dir
	}
	return s.Skill.Dir
}

// Subject returns something about the set for the rules of a scope to check.
func (s *Set) Subject(scope engine.Scope, facts any) engine.Subject {
	subject := engine.Subject{Scope: scope.Name, Facts: facts, At: s.At()}
	if s.Skill != nil {
		subject.Files = s.Skill.Found.Files
	}
	return subject
}

// Check evaluates the rules of a scope. The error is a mistake in a pack.
func (s *Set) Check(ctx context.Context, scope engine.Scope, facts any) (engine.Result, error) {
	if err := s.Policy.Prepare(ctx, scope.Name, s.At().Path); err != nil {
		return engine.Result{}, err
	}
	return s.Policy.Check(ctx, s.Subject(scope, facts)), nil
}

// Params stores the parameters of a pack, as they are set for the skill, in target.
func (s *Set) Params(pack string, target any) error {
	return s.Policy.DecodeParams(pack, s.At().Path, target)
}

// Cases returns the skill's cases, from all of its files.
func (s *Set) Cases() ([]*cases.Case, error) {
	if err := s.CheckHas(CasesFile, "evals.json"); err != nil {
		return nil, err
	}
	found, err := cases.Find(s.Project, s.SkillDir(), s.Dir)
	for _, c := range found {
		c.Artifacts = s.artifactsAt(c.Artifacts)
	}
	return found, errors.Join(err, cases.Weigh(s.Policy, found...))
}

// artifactsAt returns the display path of a folder of output as a case names it: from the
// folder that holds .forge or the project's root, unless only the working directory has it.
func (s *Set) artifactsAt(named string) string {
	if named == "" || filepath.IsAbs(named) {
		return named
	}
	fromBase := s.FromStored(named)
	if !s.Project.Exists(fromBase) && s.Project.Exists(named) {
		return named
	}
	return fromBase
}

// CheckDir refuses an eval folder that the user named and that is missing, since a
// misspelling would leave its cases unchecked.
func CheckDir(p *project.Project, named string) error {
	if named == "" {
		return nil
	}
	if !p.IsFolder(named) {
		return fmt.Errorf("--eval-dir %s: no such folder", named)
	}
	return nil
}
