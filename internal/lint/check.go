package lint

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
)

// A checker checks a run's share of one group, as it is with some fixes.
type checker struct {
	run   *run
	group *Group
	fixes *fix.Set
}

// checked is what the rules said of a group.
type checked struct {
	engine.Result
	// silenced holds the rule of each finding that a comment took out.
	silenced []string
	// onCheckout holds the findings on what this checkout lacks.
	onCheckout []engine.Finding
}

// A checkedSkill is what the rules said of one skill, and the comments that may silence them.
type checkedSkill struct {
	engine.Result
	skill        *skill.Skill
	suppressions []*suppress.Suppression
}

// A checkedCatalog is what the rules said of one catalog.
type checkedCatalog struct {
	skill.Sorted
	catalog *skill.Catalog
}

// check evaluates the rules on the files as they are after the fixes. It returns as
// soon as ctx ends, even from within one huge skill.
func (c *checker) check(ctx context.Context) (checked, error) {
	return parallel.Await(ctx, func() (checked, error) { return c.evaluate(ctx) })
}

func (c *checker) evaluate(ctx context.Context) (checked, error) {
	skills, catalogs, err := c.open(ctx)
	if err != nil {
		return checked{}, err
	}
	if err := c.prepare(ctx, skills, catalogs); err != nil {
		return checked{}, err
	}
	ofSkills, err := c.checkSkills(ctx, skills)
	if err != nil {
		return checked{}, err
	}
	ofCatalogs, err := c.checkCatalogs(ctx, catalogs)
	if err != nil {
		return checked{}, err
	}
	return c.gather(ctx, ofSkills, ofCatalogs), ctx.Err()
}

// open returns the skills and the catalogs to check. A catalog holds the skills of other shards too.
func (c *checker) open(ctx context.Context) ([]*skill.Skill, []*skill.Catalog, error) {
	share := c.run.share
	keepsAll := c.group.readsAcrossSkills()
	skills, catalogs, err := c.group.Open(ctx, c.fixes.Project(), c.run.Jobs, func(found discover.Skill) *skill.Skill {
		found.Files = c.fixes.Over(found.Files)
		s := skill.New(found, found.Files)
		if keepsAll {
			s.Load()
		} else if !share.owns(s.Dir) {
			s.Load().Release()
		}
		return s
	})
	skills = slices.DeleteFunc(skills, func(s *skill.Skill) bool { return !share.owns(s.Dir) })
	if c.run.Apart {
		return skills, nil, err
	}
	catalogs = slices.DeleteFunc(catalogs, func(catalog *skill.Catalog) bool { return !share.needs(c.group, catalog) })
	return skills, catalogs, err
}

// prepare compiles the rules, so that a mistake in one ends the run before any is evaluated.
func (c *checker) prepare(ctx context.Context, skills []*skill.Skill, catalogs []*skill.Catalog) error {
	for _, s := range skills {
		if err := c.group.Policy.Prepare(ctx, skill.Scope.Name, s.Path); err != nil {
			return err
		}
	}
	for _, catalog := range catalogs {
		if err := c.group.Policy.Prepare(ctx, skill.CatalogScope.Name, catalog.Path); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkSkills(ctx context.Context, skills []*skill.Skill) ([]*checkedSkill, error) {
	keepsAll := c.group.readsAcrossSkills()
	return parallel.Map(ctx, c.run.Jobs, skills, func(s *skill.Skill) *checkedSkill {
		if !keepsAll {
			defer s.Release()
		}
		s.TellSecrets(c.run.cfg.Gate)
		verdict := c.verdictOn(ctx, s.Subject())
		if cause := unreportedGap(s, verdict.Findings); cause != "" {
			verdict = engine.Result{Faults: []engine.Fault{{Rule: "lint", Subject: s.Path, Err: errors.New(cause)}}}
		}
		return &checkedSkill{Result: verdict, skill: s, suppressions: c.suppressionsOf(s)}
	})
}

// unreportedGap returns why the rules did not see a skill's text, unless a finding tells. The rule that would may be off.
func unreportedGap(s *skill.Skill, findings []engine.Finding) string {
	tells := func(f engine.Finding) bool {
		return f.Severity == engine.Error && strings.Contains(f.Message, s.Unreadable)
	}
	isUnclosed := func(p frontmatter.Problem) bool { return p.Kind == "unclosed" }
	switch {
	case s.Unreadable != "" && !slices.ContainsFunc(findings, tells):
		return "it cannot be read: " + s.Unreadable
	case len(findings) == 0 && s.Body.Text == "" && slices.ContainsFunc(s.Frontmatter.Problems, isUnclosed):
		return "its frontmatter is not closed, so no body was read; end it with ---"
	}
	return ""
}

func (c *checker) checkCatalogs(ctx context.Context, catalogs []*skill.Catalog) ([]checkedCatalog, error) {
	return parallel.Map(ctx, c.run.Jobs, catalogs, func(catalog *skill.Catalog) checkedCatalog {
		return checkedCatalog{Sorted: catalog.Sort(c.verdictOn(ctx, catalog.Subject())), catalog: catalog}
	})
}

func (c *checker) verdictOn(ctx context.Context, subject engine.Subject) engine.Result {
	subject.Past = c.run.share.changes.Past(ctx)
	verdict := c.group.Policy.Check(ctx, subject)
	for i, f := range verdict.Findings { // A finding outlives its skill, and should not hold on to its file.
		verdict.Findings[i].At, verdict.Findings[i].Key = f.At.Excerpt(), strings.Clone(f.Key)
	}
	return verdict
}

// suppressionsOf leaves out the comments that are for the check of the repository.
func (c *checker) suppressionsOf(s *skill.Skill) []*suppress.Suppression {
	s.NeedTexts()
	var suppressions []*suppress.Suppression
	for _, text := range s.Texts {
		suppressions = append(suppressions, suppress.Read(text.File())...)
	}
	isForRepository := func(s *suppress.Suppression) bool { return repo.Owns(c.group.Policy.Rule(s.Rule)) }
	return slices.DeleteFunc(suppressions, isForRepository)
}
