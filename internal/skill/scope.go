package skill

import (
	"context"
	"errors"
	"path"
	"reflect"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// packs report the input that no other rule could check, and hold the word lists and
// patterns that facts and reports need.
var packs = []string{"input", "suppress", "trigger", "secrets"}

// Scope is that of a rule on a skill.
var Scope = engine.Scope{
	Name:     scopeName,
	Facts:    reflect.TypeFor[Facts](),
	Packs:    packs,
	Lint:     true,
	Examples: engine.Staging{Subjects: stagedSkills},
}

// CatalogScope is that of a rule on a catalog.
var CatalogScope = engine.Scope{
	Name:      catalogScopeName,
	Facts:     reflect.TypeFor[CatalogFacts](),
	Packs:     packs,
	Lint:      true,
	Functions: catalogFunctions(),
	Examples:  engine.Staging{Dir: path.Dir, Subjects: stagedCatalogs},
}

// Subjects use these, since a variable cannot refer to the function that refers to it.
const (
	scopeName        = "skill"
	catalogScopeName = "catalog"
)

// Facts are the variables of a rule on a skill.
type Facts struct {
	// Skill is the skill being checked.
	Skill *Skill `expr:"skill"`
	// Catalog is the catalog that it belongs to.
	Catalog *Catalog `expr:"catalog"`
}

// CatalogFacts are the variables of a rule on a catalog.
type CatalogFacts struct {
	// Catalog is the catalog being checked.
	Catalog *Catalog `expr:"catalog"`
}

// Subject returns the skill for the engine to check. It must have been through [Catalogs].
func (s *Skill) Subject() engine.Subject {
	s.Load()
	return engine.Subject{Scope: scopeName, Facts: Facts{s, s.Catalog}, At: s.Span, Files: s.tree}
}

// Subject returns the catalog for the engine to check.
func (c *Catalog) Subject() engine.Subject {
	return engine.Subject{
		Scope: catalogScopeName, Facts: CatalogFacts{c}, At: c.Span, Files: c.files, Display: c.display,
		Members: len(c.Skills), Concurrent: true,
	}
}

func (c *Catalog) display(name string) string { return path.Join(c.Path, name) }

// OnStage returns the skills of an example, of which there is at least one, and their catalogs.
func OnStage(ctx context.Context, stage engine.Stage) ([]*Skill, []*Catalog, error) {
	p, err := project.Open(stage.Root)
	if err != nil {
		return nil, nil, err
	}
	found, problems, err := discover.Find(ctx, p, nil, nil)
	if err != nil {
		return nil, nil, err
	}
	if len(found) == 0 {
		return nil, nil, errors.New("the example holds no skill")
	}
	var skills []*Skill
	for _, one := range found {
		skills = append(skills, New(one, stage.Fixed(one.Files)).Load())
	}
	return skills, Catalogs(p, stage.Policy, skills, problems), nil
}

func stagedSkills(ctx context.Context, stage engine.Stage) (subjects []engine.Subject, err error) {
	skills, _, err := OnStage(ctx, stage)
	for _, s := range skills {
		subjects = append(subjects, s.Subject())
	}
	return subjects, err
}

func stagedCatalogs(ctx context.Context, stage engine.Stage) (subjects []engine.Subject, err error) {
	_, catalogs, err := OnStage(ctx, stage)
	for _, c := range catalogs {
		subjects = append(subjects, c.Subject())
	}
	return subjects, err
}
