// Package trigger checks whether a skill's description draws the prompts that it
// should, and only those. It gathers sets of prompts, finds an outcome for each
// prompt, and leaves the verdict to the rules of the scope "trigger".
package trigger

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/launch"
	"github.com/skillcheck/skillcheck/internal/predict"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/internal/terms"
)

// Options say what to check.
type Options struct {
	// Skill is a path or a name.
	Skill string
	// Cases, if set, is the file of labelled prompts, and none is searched for.
	Cases string
	// EvalDir, if set, replaces .forge/skills/NAME/eval.
	EvalDir string

	// Job, if it names an agent or a command, measures the labelled prompts, each Repeat times if that is set.
	Job    launch.Job
	Repeat int
	// Host, if set, is the host whose list of skills a judge model is shown.
	Host string
	// Jobs bounds the prompts that are tried at once, and Progress gets a line for each.
	Jobs     int
	Progress io.Writer
}

// params are the parameters of the pack.
type params struct {
	predict.Params
	generation
	PassRate float64 `json:"pass_rate"`
	Runs     int     `json:"measured_runs"`
	Rate     float64 `json:"trigger_rate"`
}

// Run scores generated prompts and the author's labelled ones. With an agent or a model, it
// measures the labelled ones instead.
func Run(ctx context.Context, cfg *config.Config, options Options) (*result.Trigger, error) {
	found, err := discover.One(cfg.Project, options.Skill)
	if err != nil {
		return nil, err
	}
	policy, err := cfg.Policy(found.Dir)
	if err != nil {
		return nil, err
	}
	if err := policy.Prepare(ctx, Scope.Name, found.Path); err != nil {
		return nil, err
	}
	catalog, settings, err := load(cfg, policy, found)
	if err != nil {
		return nil, err
	}
	s := catalog.own.Skill
	own, err := labelledSet(cfg.Project, s, len(catalog.neighbours) == 0, options)
	if err != nil {
		return nil, err
	}
	judge, err := cfg.Judge(found.Dir)
	if err != nil {
		return nil, err
	}

	doc := &result.Trigger{Version: result.Version, Command: "trigger", Skill: s.Label(), Path: s.Path, PassRate: settings.PassRate}
	var sets []*Set
	if judge != nil || options.Job.Agent != "" || options.Job.Command != "" {
		m := measurement{cfg, judge, catalog.skills(), settings, options}
		if err := m.run(ctx, own, doc); err != nil {
			return nil, err
		}
		sets = []*Set{own}
	} else {
		if sets = []*Set{catalog.generate(settings.generation)}; own != nil {
			sets = append(sets, own)
		}
		for _, set := range sets {
			set.record(estimated, catalog.estimate(set.Cases))
		}
	}

	var all engine.Result
	for _, set := range sets {
		checked := policy.Check(ctx, engine.Subject{Scope: Scope.Name, Facts: Facts{s, set}, At: s.Span, Files: found.Files})
		all.Add(checked)
		doc.Sets = append(doc.Sets, set.result(result.NewChecks(checked)))
	}
	doc.Checks = result.NewChecks(all)
	return doc, nil
}

// Generate returns the prompts that [Run] makes from a skill's description.
func Generate(cfg *config.Config, policy *engine.Policy, found discover.Skill) ([]*Case, error) {
	catalog, settings, err := load(cfg, policy, found)
	if err != nil {
		return nil, err
	}
	return catalog.generate(settings.generation).Cases, nil
}

func load(cfg *config.Config, policy *engine.Policy, found discover.Skill) (_ *catalog, settings params, err error) {
	if err := policy.DecodeParams(terms.Pack, found.Path, &settings); err != nil {
		return nil, settings, err
	}
	if settings.PerLabel < 1 || settings.PerLabel > maxPerLabel {
		return nil, settings, fmt.Errorf("the parameter generated_per_label must be from 1 to %d, not %d", maxPerLabel, settings.PerLabel)
	}
	s, neighbours, err := open(cfg, policy, found)
	if err != nil {
		return nil, settings, err
	}
	return newCatalog(predict.New(settings.Params), s, neighbours), settings, nil
}

// open reads a skill and the others that a host would list beside it.
func open(cfg *config.Config, policy *engine.Policy, found discover.Skill) (s *skill.Skill, neighbours []*skill.Skill, err error) {
	s = skill.Open(found)
	if s.Unreadable != "" {
		return nil, nil, source.Errorf(s.Span, "cannot be read: %s", s.Unreadable)
	}
	if strings.TrimSpace(s.Description) == "" {
		return nil, nil, source.Errorf(s.Span, "the skill has no description, so no prompt can load it; add one to the frontmatter")
	}
	siblings, err := discover.Siblings(cfg.Project, found)
	for _, sibling := range siblings {
		if policy.Excluded(sibling.Path) {
			continue
		}
		if other := skill.Open(sibling); other.Description != "" && other.Label() != s.Label() {
			neighbours = append(neighbours, other)
		}
	}
	return s, neighbours, err
}

func (s *Set) result(checks result.Checks) result.TriggerSet {
	set := result.TriggerSet{
		Source: s.Source, Method: s.Method, Accuracy: s.Accuracy, Total: len(s.Cases), Correct: s.Correct,
		Failed: checks.Count(engine.Error) > 0, Errored: s.errored,
	}
	if s.Method != estimated {
		set.Rates = rates(s.Cases)
	}
	for _, c := range s.Cases {
		converted := result.TriggerCase{
			ID: c.ID, Prompt: c.Prompt, ShouldTrigger: c.ShouldTrigger, Predicted: c.Predicted, Score: c.Score,
			Split: c.Split, From: c.From, TakenBy: c.TakenBy, Winner: c.Winner, Add: c.Add, Blame: c.Blame,
		}
		if s.Source == labelled {
			converted.Path, converted.Line = c.Path, c.Line
		}
		set.Cases = append(set.Cases, converted)
	}
	return set
}
