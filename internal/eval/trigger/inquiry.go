package trigger

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/codex"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/estimate"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// params are the parameters of the pack.
type params struct {
	estimate.Params
	generation
	advice
	PassRate float64 `json:"pass_rate"`
	Runs     int     `json:"measured_runs"`
	Rate     float64 `json:"trigger_rate"`
}

// An inquiry is the work on one skill, from its prompts to the result.
type inquiry struct {
	evals    *evalset.Set
	catalog  *catalog
	settings params
	// labelled is nil if the skill has no file of labelled prompts.
	labelled *Set
	missing  []Missing

	doc     *result.Trigger
	checked engine.Result
}

// inquire reads the catalog of a set's skill, and the labelled prompts: those of casesFile, or
// else all that are found.
func inquire(ctx context.Context, cfg *config.Config, evals *evalset.Set, casesFile string) (*inquiry, error) {
	s := evals.Skill
	if err := evals.Policy.Prepare(ctx, Scope.Name, s.Path); err != nil {
		return nil, err
	}
	catalog, settings, err := load(ctx, cfg, evals.Policy, s.Found)
	if err != nil {
		return nil, err
	}
	files, skipped, err := readSets(evals, casesFile, len(catalog.neighbours) == 0)
	if err != nil {
		return nil, err
	}
	doc := &result.Trigger{
		Version: result.Version, Command: "trigger", Skill: s.Label(), Path: s.Path,
		PassRate: settings.PassRate, Skipped: Skipped(skipped),
	}
	var missing []Missing
	for _, gap := range cfg.Checkout.MissingSkills(s.Found.Catalog) {
		if !cfg.Excluded(path.Join(gap.Path, "SKILL.md")) {
			missing = append(missing, Missing{gap.Path, gap.Message})
		}
	}
	return &inquiry{evals: evals, catalog: catalog, settings: settings, labelled: merge(files), missing: missing, doc: doc}, nil
}

// selfCheck adds the estimate of the generated prompts to the result.
func (q *inquiry) selfCheck(ctx context.Context) error {
	set, err := q.catalog.generate(ctx, q.settings.generation)
	if err != nil {
		return err
	}
	if err := q.catalog.estimate(ctx, q.evals.Gate, set); err != nil {
		return err
	}
	q.check(ctx, set)
	return nil
}

// estimateLabelled adds the estimate of the labelled prompts to the result.
func (q *inquiry) estimateLabelled(ctx context.Context) error {
	if err := q.catalog.estimate(ctx, q.evals.Gate, q.labelled); err != nil {
		return err
	}
	if err := q.catalog.advise(q.labelled, q.settings.advice); err != nil {
		return err
	}
	q.check(ctx, q.labelled)
	return nil
}

// check adds a set that has its outcomes to the result, with what the rules find in it.
func (q *inquiry) check(ctx context.Context, set *Set) {
	var checked engine.Result
	if len(set.Cases) > 0 { // If every prompt errored, there is no accuracy to judge.
		checked = q.evals.Policy.Check(ctx, q.evals.Subject(Scope, Facts{q.catalog.own.Skill, set, q.missing}))
	}
	q.checked.Add(checked)
	q.doc.Sets = append(q.doc.Sets, set.result(result.NewChecks(checked)))
}

func (q *inquiry) result(ctx context.Context) (*result.Trigger, error) {
	q.doc.Checks = result.NewChecks(q.checked)
	return q.doc, ctx.Err()
}

// load reads the pack's parameters, a skill, and the others that a host would list beside it, excluded or not.
func load(ctx context.Context, cfg *config.Config, policy *engine.Policy, found discover.Skill) (*catalog, params, error) {
	var settings params
	if err := policy.DecodeParams(terms.Pack, found.Path, &settings); err != nil {
		return nil, settings, err
	}
	if settings.PerLabel < 1 || settings.PerLabel > maxPerLabel {
		err := fmt.Errorf("the parameter generated_per_label must be from 1 to %d, not %d", maxPerLabel, settings.PerLabel)
		return nil, settings, err
	}
	open := func(found discover.Skill) *skill.Skill {
		s := skill.Open(found)
		s.Description = cfg.Gate.Mask(s.Description) // Prompts and advice are made of its words.
		return s
	}
	own := open(found)
	siblings, err := discover.Siblings(cfg.Project, found)
	if err != nil {
		return nil, settings, err
	}
	others, err := parallel.Map(ctx, 0, siblings, open)
	if err != nil {
		return nil, settings, err
	}
	shown, err := shortened(cfg, policy, append([]*skill.Skill{own}, others...))
	if err != nil {
		return nil, settings, err
	}
	isNoRival := func(other *skill.Skill) bool { return other.Description == "" || other.Label() == own.Label() }
	c, err := newCatalog(ctx, estimate.New(settings.Params), own, slices.DeleteFunc(others, isNoRival), shown)
	return c, settings, err
}

// shortened returns what is left of the descriptions that Codex cuts, if the first skill is for no other host.
func shortened(cfg *config.Config, policy *engine.Policy, skills []*skill.Skill) (map[*skill.Skill]string, error) {
	own := skills[0]
	targets := config.Targets(policy, own.Path)
	if len(targets) == 0 {
		own.NeedPlacements()
		targets = own.Targets
	}
	if !slices.Equal(targets, []string{codex.Host.Name}) || !policy.HasPack("hosts") {
		return map[*skill.Skill]string{}, nil
	}
	return skill.Shortened(policy, skills, cfg.Gate.Mask)
}
