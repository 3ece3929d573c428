package trigger

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Bench tries prompts, one at a time, on other versions of a skill within its catalog. It saves nothing.
type Bench struct {
	// Own are the skill's labelled prompts. Neighbours are those that should load another
	// skill of its catalog, from the likeliest to be drawn away.
	Own, Neighbours []Prompt
	// Others are the other skills of the catalog.
	Others []*skill.Skill
	// Missing are the places of further ones that the checkout lacks.
	Missing []Missing

	cfg     *config.Config
	judge   *evalset.Judge
	own     *skill.Skill
	options Options
}

// A Prompt is a labelled prompt of the skill that Owner names.
type Prompt struct {
	*Case
	Owner   string
	HeldOut bool
}

// A Try returns the labels of the skills that a prompt loads, in order, and the tokens that an agent reports.
type Try func(ctx context.Context, prompt string) (loaded []string, tokens int, err error)

// OpenBench returns a bench that asks judge or, if that is nil, runs the agent of the options.
func OpenBench(ctx context.Context, cfg *config.Config, set *evalset.Set, judge *evalset.Judge, options Options,
) (*Bench, error) {
	if err := checkDescribed(set.Skill); err != nil {
		return nil, err
	}
	q, err := inquire(ctx, cfg, set, options.Cases)
	if err != nil {
		return nil, err
	}
	b := &Bench{Own: promptsOf(q.labelled, set.Skill), Others: q.catalog.neighbours, Missing: q.missing}
	b.cfg, b.judge, b.own, b.options = cfg, judge, set.Skill, options
	for _, other := range b.Others {
		theirs, err := evalset.For(cfg, other, "")
		if err != nil {
			return nil, err
		}
		files, _, err := readSets(theirs, "", false)
		if err != nil {
			return nil, err
		}
		wanted := slices.DeleteFunc(promptsOf(merge(files), other), func(p Prompt) bool { return !p.ShouldTrigger })
		b.Neighbours = append(b.Neighbours, wanted...)
	}
	atRisk := &Set{}
	for _, p := range b.Neighbours {
		atRisk.Cases = append(atRisk.Cases, p.Case)
	}
	err = q.catalog.estimate(ctx, set.Gate, atRisk)
	slices.SortStableFunc(b.Neighbours, func(x, y Prompt) int { return cmp.Compare(y.Score, x.Score) })
	return b, err
}

func promptsOf(set *Set, owner *skill.Skill) (prompts []Prompt) {
	if set == nil {
		return nil
	}
	for _, c := range set.Cases {
		prompts = append(prompts, Prompt{Case: c, Owner: owner.Label(), HeldOut: c.heldOut()})
	}
	return prompts
}

// With returns how to try the version of the skill that is given and that has a copy in dir.
func (b *Bench) With(version *skill.Skill, dir string) (Try, error) {
	version.Found.Dir = dir
	catalog := append([]*skill.Skill{version}, b.Others...)
	if b.judge != nil {
		skills, err := listing(b.cfg, listingHost(b.options.Host, b.judge, b.own), catalog)
		if err != nil {
			return nil, err
		}
		p := modelProbe(b.judge, skills)
		return func(ctx context.Context, prompt string) ([]string, int, error) {
			loaded, err := p.try(ctx, prompt)
			return loaded, 0, err
		}, nil
	}
	withheld, err := b.cfg.Withheld(b.own.Dir)
	job := b.options.Job
	job.Project = b.cfg.Project.Root
	job.Withheld = func(file string) bool { return !project.Within(dir, file) && withheld(file) }
	return func(ctx context.Context, prompt string) ([]string, int, error) {
		var tokens atomic.Int64
		loaded, err := agentProbe(job, 1, catalog, &tokens).try(ctx, prompt)
		return loaded, int(tokens.Load()), err
	}, err
}
