package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/sdk"
)

// A Pair is the runs of a case with its skill and without, one of each for every repeat.
type Pair struct {
	Case          *cases.Case
	With, Without []recording.Exhibit
}

// Pairs runs cases live with and without their skill. It asserts nothing and saves nothing. A run
// that could not be done is an error.
func Pairs(ctx context.Context, cfg *config.Config, owner *skill.Skill, all []*cases.Case, options Options) ([]Pair, error) {
	options.Mode, options.Ablate = Live, true
	s := newSession(cfg, options)
	st, err := s.newSuite(owner, owner.Dir)
	if err != nil {
		return nil, err
	}
	var trials []*trial
	for _, c := range all {
		bare := *c
		bare.Assertions = nil
		e := st.newEntry(&bare)
		if err := s.gather(e); err != nil {
			return nil, err
		}
		e.unready = s.checkTrust(e)
		trials = append(trials, s.liveTrials(ctx, e)...)
	}
	twins, err := s.controls(ctx, trials)
	if err == nil {
		err = s.runAll(ctx, slices.Concat(trials, twins))
	}
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(trials))
	for i, t := range trials {
		if err := cmp.Or(t.worst().err, t.control.worst().err); err != nil {
			return nil, fmt.Errorf("%s errored: %w", t.Name, err)
		}
		if err := checkFinished(slices.Concat(t.attempts, t.control.attempts)); err != nil {
			return nil, fmt.Errorf("%s could not be judged: %w", t.Name, err)
		}
		pairs[i] = Pair{t.Case, t.exhibits(), t.control.exhibits()}
	}
	return pairs, nil
}

// checkFinished reports a run whose answer may be missing, or that all ended in an error.
func checkFinished(attempts []*attempt) error {
	if cause := lacking(attempts, sdk.PartAnswer); cause != "" {
		return errors.New(cause)
	}
	if slices.ContainsFunc(attempts, func(a *attempt) bool { return a.trace.Error == nil }) {
		return nil
	}
	return errors.New("each run ended in an error, such as: " + *attempts[0].trace.Error)
}

func (t *trial) exhibits() (all []recording.Exhibit) {
	for _, a := range t.attempts {
		all = append(all, recording.NewExhibit(a.trace, a.files))
	}
	return all
}
