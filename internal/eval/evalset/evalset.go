// Package evalset finds a skill together with the folder that holds its eval
// files and histories.
package evalset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Home is the folder that holds the eval folders, relative to the working directory.
const Home = ".forge/skills"

// TriggersFile is the name of the trigger set that init writes.
const TriggersFile = "triggers.json"

// A Set is a skill and its eval folder.
type Set struct {
	// Name is the name by which results and histories know the skill.
	Name string
	// Skill is nil if only the eval folder exists, which skill-eval allows.
	Skill *skill.Skill
	// Dir is the display path of the eval folder, which may not exist yet.
	Dir string

	Project *project.Project
	Policy  *engine.Policy
	// Gate masks what is written to the eval folder.
	Gate *redact.Gate

	// named is what the user called the skill, and folder the name of its folder.
	named, folder string
}

// DefaultDir returns the eval folder of the skill in a folder of that name.
func DefaultDir(folder string) string { return Home + "/" + folder + "/eval" }

// Open finds a skill by its path or name. Its eval folder is evalDir, unless that
// is "". A name that no skill has will do if its eval folder exists, or with anyName.
func Open(cfg *config.Config, pathOrName, evalDir string, anyName bool) (*Set, error) {
	set := &Set{Name: pathOrName, named: pathOrName, folder: pathOrName}
	found, notFound := discover.One(cfg.Project, pathOrName)
	if notFound == nil {
		set.Skill = skill.Open(found)
		set.Name, set.folder = set.Skill.Label(), set.Skill.Folder
	} else if !discover.IsUnknown(notFound) {
		return nil, notFound
	}
	err := set.locate(cfg, evalDir)
	if err == nil && notFound != nil && !anyName && !set.Exists() {
		err = notFound
	}
	return set, err
}

// For returns the set of a skill that is already open.
func For(cfg *config.Config, s *skill.Skill, evalDir string) (*Set, error) {
	set := &Set{Name: s.Label(), Skill: s, named: s.Dir, folder: s.Folder}
	return set, set.locate(cfg, evalDir)
}

func (s *Set) locate(cfg *config.Config, evalDir string) (err error) {
	dir := cfg.Project.Abs(evalDir)
	if evalDir == "" {
		dir = nearestDir(cfg.Project, s.folder)
	}
	s.Project, s.Gate, s.Dir = cfg.Project, cfg.Gate, cfg.Project.Display(dir)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and the eval folder should be there", s.Dir)
	}
	s.Policy, err = cfg.Policy(s.SkillDir())
	if err != nil || s.Skill == nil {
		return err
	}
	return cfg.Admit(s.Policy, s.Skill.Found)
}

// nearestDir returns a skill's default eval folder: the nearest at or above the working
// directory that holds more than a history, or else the one in the working directory.
func nearestDir(p *project.Project, folder string) string {
	for dir := p.Dir; ; dir = filepath.Dir(dir) {
		candidate := filepath.Join(dir, DefaultDir(folder))
		entries, _ := os.ReadDir(candidate) // Most do not exist.
		if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() != history.RunsFile }) {
			return candidate
		} else if dir == p.Root {
			return p.Abs(DefaultDir(folder))
		}
	}
}

// Exists reports whether the eval folder exists.
func (s *Set) Exists() bool { return s.exists(s.Dir) }

// Has reports whether the eval folder has a file.
func (s *Set) Has(name string) bool { return s.exists(s.File(name)) }

func (s *Set) exists(path string) bool {
	_, err := os.Lstat(s.Project.Abs(path))
	return err == nil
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
	found, err := cases.Find(s.Project, s.SkillDir(), s.Dir)
	return found, errors.Join(err, cases.Weigh(s.Policy, found...))
}

// CheckDir refuses an eval folder that the user named and that is missing, since a
// misspelling would leave its cases unchecked.
func CheckDir(p *project.Project, named string) error {
	if named == "" {
		return nil
	}
	if info, err := os.Stat(p.Abs(named)); err != nil || !info.IsDir() {
		return fmt.Errorf("--eval-dir %s: no such folder", named)
	}
	return nil
}
