package trigger

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/model/judgemodel"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A measurement tries prompts on an agent, or else on the judge.
type measurement struct {
	cfg   *config.Config
	judge *evalset.Judge
	// catalog starts with the skill under test.
	catalog  []*skill.Skill
	settings params
	options  Options
}

// run records the outcomes of a set, and in doc how they were found.
func (m measurement) run(ctx context.Context, set *Set, doc *result.Trigger) error {
	own, job := m.catalog[0], m.options.Job
	if set == nil {
		return fmt.Errorf("%s has no labelled prompts to measure; start a set with skillcheck init, or name one with --cases",
			own.Label())
	}
	if job.Agent != "" {
		if _, err := agent.Named(job.Agent); err != nil {
			return err
		}
	}
	var p probe
	var tokens atomic.Int64
	if m.judge == nil {
		withheld, err := m.cfg.Withheld(own.Dir)
		if err != nil {
			return err
		}
		job.Withheld = withheld
		job.Project = m.cfg.Project.Root
		doc.Agent = cmp.Or(job.Agent, recording.CommandAgent)
		doc.Model = job.Model
		p = agentProbe(job, cmp.Or(m.options.Repeat, m.settings.Runs), m.catalog, &tokens)
	} else {
		doc.Host = listingHost(m.options.Host, m.judge, own)
		skills, err := listing(m.cfg, doc.Host, m.catalog)
		if err != nil {
			return err
		}
		p = modelProbe(m.judge, skills)
	}
	if p.runs < 1 {
		return fmt.Errorf("a prompt cannot be run %d times; set --repeat or measured_runs to 1 or more", p.runs)
	}
	err := p.measure(ctx, set, own.Label(), m.settings.Rate, m.options)
	doc.Runs = p.runs
	doc.Tokens = int(tokens.Load())
	doc.Judge = m.judge.Spending()
	return m.judge.WithCost(err)
}

// A probe finds out by trying which skills a prompt loads.
type probe struct {
	// method is the value for [Set.Method].
	method string
	// runs is how often each prompt is tried.
	runs int
	// try returns the labels of the skills that were chosen, in order.
	try func(ctx context.Context, prompt string) ([]string, error)
}

type trial struct {
	loaded []string
	err    error
}

// measure tries each case of a set and records the outcomes. A case with a run that failed has no
// outcome: it moves to the set's errored prompts.
func (p probe) measure(ctx context.Context, set *Set, own string, rate float64, options Options) error {
	trials, err := p.tryAll(ctx, set.Cases, options)
	if err != nil {
		return err
	}
	var measured []*Case
	var outcomes []Outcome
	for i, c := range set.Cases {
		runs := trials[i*p.runs:][:p.runs]
		if failed := slices.IndexFunc(runs, func(t trial) bool { return t.err != nil }); failed >= 0 {
			set.errored = append(set.errored, result.TriggerError{
				ID: c.ID, Prompt: c.Prompt, ShouldTrigger: c.ShouldTrigger, Path: c.Path, Line: c.Line,
				Status: "errored", Error: runs[failed].err.Error(),
			})
			continue
		}
		measured = append(measured, c)
		outcomes = append(outcomes, tally(runs, own, rate))
	}
	set.Cases = measured
	set.record(p.method, outcomes)
	return nil
}

// tryAll returns the runs of each case in turn. After a failure that will last, no more are begun.
func (p probe) tryAll(ctx context.Context, cases []*Case, options Options) ([]trial, error) {
	var prompts []string
	for _, c := range cases {
		prompts = append(prompts, slices.Repeat([]string{c.Prompt}, p.runs)...)
	}
	var outage atomic.Pointer[error]
	var printing sync.Mutex
	done := 0
	return parallel.Map(ctx, options.Jobs, prompts, func(prompt string) trial {
		if err := outage.Load(); err != nil {
			return trial{err: *err}
		}
		loaded, err := p.try(ctx, prompt)
		if judgemodel.Lasting(err) {
			outage.Store(&err)
		}
		printing.Lock()
		defer printing.Unlock()
		done++
		if options.Progress != nil {
			fmt.Fprintf(options.Progress, "[%d/%d] %s\n", done, len(prompts), source.Printable(source.Shorten(prompt, 70)))
		}
		return trial{loaded, err}
	})
}

// tally returns the outcome of a prompt's runs. The winner is the skill that most often loaded first.
func tally(runs []trial, own string, rate float64) Outcome {
	hits := 0
	firsts := map[string]int{}
	for _, run := range runs {
		if slices.Contains(run.loaded, own) {
			hits++
		}
		if len(run.loaded) == 0 {
			firsts[""]++
		} else {
			firsts[run.loaded[0]]++
		}
	}
	o := Outcome{Hits: hits, Runs: len(runs), Score: float64(hits) / float64(len(runs)), Winner: own}
	o.Predicted = o.Score >= rate
	for _, name := range slices.Sorted(maps.Keys(firsts)) {
		if firsts[name] > firsts[o.Winner] {
			o.Winner = name
		}
	}
	if o.Winner != own {
		o.TakenBy = o.Winner
	}
	return o
}
