package optimize

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/trigger"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The labels of the skill's own prompts.
const (
	shouldLoad    = "should load"
	shouldNotLoad = "should not load"
)

// A promptBench measures which skill of the catalog a labelled prompt loads.
type promptBench struct {
	session *session
	catalog *trigger.Bench
	copies  *copies
	tries   memo[trigger.Try]
}

// openPrompts gives the ledger its bench, and returns the items.
func (s *session) openPrompts(ctx context.Context, copies *copies) (items []*item, err error) {
	if !s.hasAgent() {
		s.ledger.judge, err = s.openModel(s.cfg.JudgeModel)
		if err != nil {
			return nil, err
		}
	}
	options := trigger.Options{Cases: s.Cases, Job: s.Job, Host: s.Host}
	catalog, err := trigger.OpenBench(ctx, s.cfg, s.set, s.ledger.judge, options)
	if err != nil {
		return nil, err
	}
	s.ledger.bench = &promptBench{session: s, catalog: catalog, copies: copies}
	for _, gap := range catalog.Missing {
		s.note("A rival may be missing at %s: %s.", gap.Path, gap.Reason)
	}

	basis := []any{copies.files}
	for _, other := range catalog.Others {
		basis = append(basis, other.Folder, other.Load().Text)
	}
	catalogKey := digest(basis)
	known := map[string]bool{}
	for _, p := range catalog.Own {
		label := shouldNotLoad
		if p.ShouldTrigger {
			label = shouldLoad
		}
		it := promptItem(p, catalogKey)
		it.label, it.pool = label, label
		items = append(items, it)
		known[it.text()] = p.ShouldTrigger
	}
	// The skill may take a prompt that its own set claims too.
	theirs := slices.DeleteFunc(catalog.Neighbours, func(p trigger.Prompt) bool { return known[normal(p.Prompt)] })
	if len(theirs) == 0 && len(catalog.Others) > 0 {
		s.note("No other skill of the catalog has a labelled prompt of its own, so what they may lose is not measured.")
	}
	if len(theirs) > s.settings.Neighbours {
		s.note("Of the neighbours' %d prompts, the %d closest to this skill are measured.", len(theirs), s.settings.Neighbours)
		theirs = theirs[:s.settings.Neighbours]
	}
	for _, p := range theirs {
		it := promptItem(p, catalogKey)
		it.neighbour = p.Owner
		items = append(items, it)
	}
	return items, nil
}

func promptItem(p trigger.Prompt, catalogKey string) *item {
	return &item{
		name: p.ID, prompts: []string{p.Prompt}, isHeldOut: p.HeldOut, isTrain: p.Split != "" && !p.HeldOut,
		key: digest(catalogKey, p.Owner, p.Prompt, p.ShouldTrigger),
	}
}

// openModel returns a model whose every answer is fresh. One from the cache would be no independent repeat.
func (s *session) openModel(name string) (*evalset.Judge, error) {
	model, err := evalset.OpenModel(s.cfg, s.set.Skill.Dir, name)
	if err == nil {
		model.SkipCache()
	}
	return model, err
}

func (b *promptBench) measure(ctx context.Context, text *source.File, it *item) (outcome, error) {
	own := b.session.set.Skill
	try, err := b.tries.get(text, func() (trigger.Try, error) {
		dir, err := b.copies.of(text)
		if err != nil {
			return nil, err
		}
		return b.catalog.With(openIn(b.session.viewWith(text), own.Found), dir)
	})
	if err != nil {
		return outcome{}, err
	}
	loaded, tokens, err := try(ctx, it.prompts[0])
	if err != nil {
		return outcome{Tokens: &tokens}, err
	}
	place := slices.Index(loaded, own.Label())
	o := outcome{Passed: place >= 0 == (it.label == shouldLoad)}
	expected := "this skill " + it.label
	if it.neighbour != "" {
		theirs := slices.Index(loaded, it.neighbour)
		isTaken := place >= 0 && (theirs < 0 || place < theirs)
		o = outcome{Passed: theirs >= 0 && !isTaken, Checks: []bool{!isTaken}}
		expected = "the skill " + it.neighbour + " should load"
	}
	// A run that ends as the skill loads may have had no chance to report its tokens, and a model counts its own.
	if tokens > 0 || place >= 0 || !b.session.hasAgent() {
		o.Tokens = &tokens
	}
	if !o.Passed {
		actual := cmp.Or(strings.Join(loaded, ", "), "no skill")
		o.Problems = []string{fmt.Sprintf("%s, and the agent loaded %s", expected, actual)}
	}
	return o, nil
}
