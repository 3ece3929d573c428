package lsp

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/lint/repolint"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// checkEdited shows what is wrong with each document whose text has changed.
func (s *server) checkEdited() {
	for _, d := range s.documents {
		if !d.isEdited {
			continue
		}
		d.isEdited = false
		c := s.checkAlone(d)
		kept := slices.DeleteFunc(d.folder.problems[d.real], func(p problem) bool { return !slices.Contains(c.leftOut, p.scope) })
		d.folder.problems[d.real] = sorted(append(kept, c.problems[d.real]...))
		s.publish(d.uri, diagnosticsOf(s.problemsOf(d)))
		s.pause.Reset(typingPause) // The check has not counted as a pause.
	}
}

func (s *server) checkAlone(d *document) *check {
	cfg, err := s.open(d.folder)
	c := newCheck(s.ctx, cfg)
	if err != nil {
		c.addUnopened(d.real, err)
		return c
	}
	if d.isPack() { // To lint it would load the packs once more, so that waits for the sweep.
		c.leftOut = append(slices.Clone(beyondSkills), skill.Scope.Name)
	} else {
		c.lintAlone(d.path, d.folder.listings)
		d.folder.notePacks(cfg, d.path)
	}
	c.inspect(d.subject())
	return c
}

func (f *folder) notePacks(cfg *config.Config, path string) {
	if policy, err := cfg.Policy(path); err == nil {
		for _, pack := range policy.Packs() {
			if pack.Path != "" {
				f.packs[project.Unlinked(cfg.Project.Abs(pack.Path))] = true
			}
		}
	}
}

// A subject is what a check needs of a document. It does not change with later edits.
type subject struct {
	path   string
	isPack bool
}

func (d *document) subject() subject { return subject{path: d.path, isPack: d.isPack()} }

// A check gathers the problems of a project as it is at one moment.
type check struct {
	ctx context.Context
	cfg *config.Config
	// problems is keyed by the real path of each file.
	problems map[string][]problem
	// leftOut names the scopes whose rules it has not evaluated.
	leftOut []string
	// mayRepeat is set once it lints files one by one, since several may lie in one skill.
	mayRepeat bool
	// realPaths holds the paths that it has resolved.
	realPaths map[string]string
}

func newCheck(ctx context.Context, cfg *config.Config) *check {
	return &check{ctx: ctx, cfg: cfg, problems: map[string][]problem{}, realPaths: map[string]string{}}
}

// beyondSkills names the scopes of lint whose subjects are no single skill.
var beyondSkills = []string{
	skill.CatalogScope.Name, repo.Scope.Name, repo.PluginScope.Name, repo.FileScope.Name, repo.SyntaxScope.Name,
}

// lintAlone lints one file, without the rules whose time grows with the project. In a skill those are all but the skill's.
func (c *check) lintAlone(path string, listings repolint.Listings) {
	options := lint.Options{Paths: []string{path}, SkillsOnly: true, Apart: true, MayBeEmpty: true, Listings: listings}
	linted, err := lint.Run(c.ctx, c.cfg, options)
	switch {
	case err == nil && len(linted.Checked) > 0:
		c.leftOut = beyondSkills
	case err == nil:
		c.leftOut = []string{skill.CatalogScope.Name}
		options.SkillsOnly = false
		linted, err = lint.Run(c.ctx, c.cfg, options)
	}
	if err == nil {
		c.addLint(linted)
		return
	}
	c.leftOut = nil
	// A mistake that has a place shows there, and is repeated only in a skill, which would else seem sound.
	skills, _, _ := discover.Find(c.ctx, c.cfg.Project, []string{path}, nil)
	if at := c.addPlaced(err); at == "" || len(skills) > 0 && at != project.Unlinked(path) {
		c.addUnchecked(path, err)
	}
}

// inspect finds the mistakes in a pack or a case, which lint reads only if it needs them.
func (c *check) inspect(s subject) {
	if s.isPack {
		if _, err := c.cfg.Trial(c.cfg.Project.Display(s.path), nil); err != nil {
			c.addMistakes(s.path, err)
		}
		return
	}
	found, err := cases.InFile(c.cfg.Project, s.path)
	if err == nil && len(found) == 0 {
		return
	}
	// A mistake may quote a secret of a kind that only the configuration knows.
	if _, err := c.cfg.Policy(s.path); err != nil {
		c.addUnchecked(s.path, err)
		return
	}
	c.addMistakes(s.path, err)
	if len(found) > 0 {
		c.addMistakes(s.path, runner.Vet(c.ctx, c.cfg, s.path, found))
	}
}
