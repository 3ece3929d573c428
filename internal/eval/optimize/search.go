package optimize

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The stages in which items run.
const (
	train   = "train"
	heldOut = "held-out"
)

// A candidate is a text of SKILL.md that has been measured on train.
type candidate struct {
	text *source.File
	// runs has those of each train item.
	runs []runs
}

// search returns the text that did best on train, or nil if that is the original. It does so beside an error too.
func (s *session) search(ctx context.Context) (finalist *source.File, err error) {
	best, err := s.measureOnTrain(ctx, s.original, "original")
	if err != nil {
		return nil, err
	}
	s.doc.Train = &result.BeforeAfter{Before: s.figuresOnTrain(best), After: s.figuresOnTrain(best)}
	var unusable []entry
	for round := 1; round <= s.Rounds; round++ {
		q := s.questionOn(best, round)
		if s.Part == Description && len(q.Failures) == 0 {
			break
		}
		answer, key, err := s.ledger.propose(ctx, q)
		if err != nil {
			return finalist, err
		}
		found, isFound := skillIn(answer, s.hide(best.text.Text))
		if !isFound {
			unusable = append(unusable, entry{Key: key, Answer: answer})
			const reason = "the answer holds no SKILL.md that starts with its frontmatter, or it is cut off"
			s.endRound(result.OptimizeRound{Round: round, Reason: reason})
			continue
		}
		better, err := s.try(ctx, round, best, s.textFrom(found, best.text))
		if err != nil {
			return finalist, err
		}
		if better != nil {
			best, finalist = better, better.text
			s.doc.Train.After = s.figuresOnTrain(best)
		}
	}
	if len(unusable) == s.Rounds {
		return nil, s.giveUpOn(unusable)
	}
	if finalist == nil {
		s.reportNoFinalist()
	}
	return finalist, nil
}

// giveUpOn takes answers out of the journal, so that a proposer which is mended is asked again.
func (s *session) giveUpOn(unusable []entry) error {
	for _, e := range unusable {
		s.ledger.keep(entry{Key: e.Key})
	}
	last := strings.TrimSpace(unusable[len(unusable)-1].Answer)
	return fmt.Errorf("the proposer failed: no answer held a SKILL.md that starts with its frontmatter; the last was %q",
		source.Shorten(last, 200))
}

// try returns a proposed text as the new best, or nil if it loses.
func (s *session) try(ctx context.Context, round int, best *candidate, proposed string) (*candidate, error) {
	raw, err := fix.Rewritten(s.original, proposed)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.original.Path, err)
	}
	text := source.FromString(s.original.Path, raw)
	facts, err := s.vetter.factsOn(ctx, best.text, text)
	if err != nil {
		return nil, err
	}
	tried := result.OptimizeRound{Round: round, Change: s.editOf(best.text, text, "").Change}
	tried.Reason, err = s.vetter.objections(ctx, facts)
	var c *candidate
	if err == nil && tried.Reason == "" {
		c, err = s.measureOnTrain(ctx, text, fmt.Sprint("round ", round))
	}
	if c != nil {
		facts.Measured, facts.Robbed = true, s.robbed(best, c)
		facts.Best, facts.Train = s.figuresOnTrain(best), s.figuresOnTrain(c)
		tried.Train = &facts.Train
		tried.Reason, err = s.vetter.objections(ctx, facts)
	}
	if err != nil {
		return nil, err
	}
	tried.Kept = tried.Reason == ""
	s.endRound(tried)
	if tried.Kept {
		return c, nil
	}
	if !facts.Repeats && normal(tried.Change) != "" {
		s.lost = append(s.lost, s.editOf(best.text, text, tried.Reason))
	}
	return nil, nil
}

func (s *session) endRound(tried result.OptimizeRound) {
	s.doc.Rounds = append(s.doc.Rounds, tried)
	if tried.Kept {
		s.tell("Round %d of %d: kept", tried.Round, s.Rounds)
	} else {
		s.tell("Round %d of %d: rejected: %s", tried.Round, s.Rounds, tried.Reason)
	}
}

func (s *session) measureOnTrain(ctx context.Context, text *source.File, side string) (*candidate, error) {
	var requests []request
	for _, it := range s.split.train {
		for repeat := range s.settings.TrainRuns {
			requests = append(requests, request{train, side, text, it, repeat})
		}
	}
	outcomes, err := s.ledger.runAll(ctx, requests)
	if err != nil {
		return nil, err
	}
	return &candidate{text, slices.Collect(slices.Chunk(runs(outcomes), s.settings.TrainRuns))}, nil
}

// figuresOnTrain sums up the runs of the skill's own items.
func (s *session) figuresOnTrain(c *candidate) result.Figures {
	var own runs
	for i, it := range s.split.train {
		if isOwn(it) {
			own = append(own, c.runs[i]...)
		}
	}
	return s.figuresOf(own)
}

// robbed returns [Proposal.Robbed].
func (s *session) robbed(best, c *candidate) (neighbours []string) {
	isLost := func(p stats.Pair) bool { return p.Before.Hits == p.Before.Trials && p.After.Hits == 0 }
	for i, it := range s.split.train {
		if !isOwn(it) && slices.ContainsFunc(paired(best.runs[i], c.runs[i]), isLost) {
			neighbours = append(neighbours, it.neighbour)
		}
	}
	return neighbours
}
