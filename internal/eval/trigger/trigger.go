// Package trigger checks whether a skill's description draws the prompts that it
// should, and only those. It gathers sets of prompts, finds an outcome for each
// prompt, and leaves the verdict to the rules of the scope "trigger".
package trigger

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/estimate"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/terms"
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
	estimate.Params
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
	catalog, settings, err := load(ctx, cfg, policy, found)
	if err != nil {
		return nil, err
	}
	s := catalog.own.Skill
	own, skipped, err := labelledSet(cfg.Project, s, len(catalog.neighbours) == 0, options)
	if err != nil {
		return nil, err
	}
	judge, err := evalset.OpenJudge(cfg, found.Dir)
	if err != nil {
		return nil, err
	}

	doc := &result.Trigger{Version: result.Version, Command: "trigger", Skill: s.Label(), Path: s.Path, PassRate: settings.PassRate}
	doc.Skipped = Skipped(skipped)
	var sets []*Set
	if judge != nil || options.Job.Agent != "" || options.Job.Command != "" {
		m := measurement{cfg, judge, catalog.skills(), settings, options}
		sets, err = []*Set{own}, m.run(ctx, own, doc)
	} else {
		sets, err = estimateSets(ctx, cfg.Gate, catalog, settings.generation, own)
	}
	if err != nil {
		return nil, err
	}

	var all engine.Result
	for _, set := range sets {
		var checked engine.Result
		if len(set.Cases) > 0 { // If every prompt errored, there is no accuracy to judge.
			checked = policy.Check(ctx, engine.Subject{Scope: Scope.Name, Facts: Facts{s, set}, At: s.Span, Files: found.Files})
		}
		all.Add(checked)
		doc.Sets = append(doc.Sets, set.result(result.NewChecks(checked)))
	}
	doc.Checks = result.NewChecks(all)
	return doc, ctx.Err()
}

// estimateSets returns the generated set and any labelled one, with their outcomes.
func estimateSets(ctx context.Context, gate *redact.Gate, c *catalog, settings generation, own *Set) ([]*Set, error) {
	made, err := c.generate(ctx, settings)
	if err != nil {
		return nil, err
	}
	sets := []*Set{made}
	if own != nil {
		sets = append(sets, own)
	}
	for _, set := range sets {
		for _, test := range set.Cases {
			test.Prompt = gate.Mask(test.Prompt) // Advice is made of its words.
		}
		if err := c.estimate(ctx, set); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// Generate returns the prompts that [Run] makes from a skill's description.
func Generate(cfg *config.Config, policy *engine.Policy, found discover.Skill) ([]*Case, error) {
	ctx := context.Background()
	catalog, settings, err := load(ctx, cfg, policy, found)
	if err != nil {
		return nil, err
	}
	set, err := catalog.generate(ctx, settings.generation)
	return set.Cases, err
}

func load(ctx context.Context, cfg *config.Config, policy *engine.Policy, found discover.Skill) (*catalog, params, error) {
	var settings params
	if err := policy.DecodeParams(terms.Pack, found.Path, &settings); err != nil {
		return nil, settings, err
	}
	if settings.PerLabel < 1 || settings.PerLabel > maxPerLabel {
		return nil, settings, fmt.Errorf("the parameter generated_per_label must be from 1 to %d, not %d", maxPerLabel, settings.PerLabel)
	}
	s, neighbours, err := open(ctx, cfg, policy, found)
	if err != nil {
		return nil, settings, err
	}
	c, err := newCatalog(ctx, estimate.New(settings.Params), s, neighbours)
	return c, settings, err
}

// open reads a skill and the others that a host would list beside it.
func open(ctx context.Context, cfg *config.Config, policy *engine.Policy, found discover.Skill) (*skill.Skill, []*skill.Skill, error) {
	if err := cfg.Admit(policy, found); err != nil {
		return nil, nil, err
	}
	s := skill.Open(found)
	if s.Unreadable != "" {
		return nil, nil, source.Errorf(s.Span, "cannot be read: %s", s.Unreadable)
	}
	if strings.TrimSpace(s.Description) == "" {
		return nil, nil, source.Errorf(s.Span, "the skill has no description, so no prompt can load it; add one to the frontmatter")
	}
	s.Description = cfg.Gate.Mask(s.Description) // Prompts and advice are made of its words.
	siblings, err := discover.Siblings(cfg.Project, found)
	if err != nil {
		return nil, nil, err
	}
	siblings = slices.DeleteFunc(siblings, func(sibling discover.Skill) bool { return cfg.Excluded(sibling.Path) })
	others, err := parallel.Map(ctx, 0, siblings, skill.Open)
	if err != nil {
		return nil, nil, err
	}
	for _, other := range others {
		other.Description = cfg.Gate.Mask(other.Description)
	}
	isNoRival := func(other *skill.Skill) bool { return other.Description == "" || other.Label() == s.Label() }
	return s, slices.DeleteFunc(others, isNoRival), nil
}
