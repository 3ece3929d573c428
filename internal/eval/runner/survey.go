package runner

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// Survey checks all the cases that [Run] finds in the working directory, offline. It saves nothing, and
// makes one errored case of the mistakes in a suite, so that they do not hide the rest. It returns nil if there is no case.
func Survey(ctx context.Context, cfg *config.Config) (*result.Test, error) {
	const target = "."
	s := newSession(cfg, Options{Targets: []string{target}, Mode: Offline})
	suites, unread, err := s.readSuites(ctx, target)
	if err != nil {
		return nil, err
	}
	hasCases := slices.ContainsFunc(suites, func(st *suite) bool { return len(st.all) > 0 })
	suites, err = s.withCases(target, suites)
	if err != nil && len(unread) == 0 {
		switch {
		case hasCases || len(s.warnings) > 0:
			unread = append(unread, unreadSuite{root: target, err: err})
		case !s.hasExcluded:
			return nil, nil
		}
	}
	var trials []*trial
	for _, st := range suites {
		planned, err := s.plan(ctx, []*suite{st})
		if err != nil {
			unread = append(unread, unreadSuite{st.owner, st.root, err})
		}
		trials = append(trials, planned...)
	}
	doc, err := s.finish(ctx, suites, trials)
	if err != nil {
		return nil, err
	}
	for _, u := range unread {
		doc.Tests = append(doc.Tests, u.asCase())
	}
	return doc, nil
}

func (u unreadSuite) asCase() result.Case {
	c := result.Case{
		Name: "its cases", Skill: u.root, Path: u.root, Line: 1, Status: result.StatusErrored, Message: u.err.Error(),
		Assertions: []result.Assertion{}, Checks: result.Checks{Findings: []result.Finding{}},
	}
	if u.owner != nil {
		c.Skill, c.Path = u.owner.Label(), u.owner.Path
	}
	return c
}

// Vet returns the mistakes for which [Run] would refuse some cases, which have been read from the file at an absolute path.
func Vet(ctx context.Context, cfg *config.Config, file string, found []*cases.Case) error {
	s := newSession(cfg, Options{Mode: Offline})
	skills, _, err := cfg.Find(ctx, []string{file})
	if err != nil {
		return err
	}
	var owner *skill.Skill
	root := cfg.Project.Display(filepath.Dir(file))
	if len(skills) > 0 {
		owner = skill.Open(skills[0])
		root = owner.Dir
	}
	st, err := s.newSuite(owner, root)
	if err != nil {
		return err
	}
	var mistakes []error
	for _, c := range found {
		e := st.newEntry(c)
		mistakes = append(mistakes, s.prepare(ctx, e), e.unready)
	}
	return errors.Join(mistakes...)
}
