package judge

import (
	"cmp"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/history"
)

// The reasons for which a dimension is unmeasured.
const (
	needsAgent = "It takes runs of the test prompts; name an agent with --agent."
	needsText  = "The runs wrote only binary or large files, which the model cannot be shown."
)

// A mark is a score with its evidence.
type mark struct {
	score    float64
	evidence string
}

// tally returns each dimension's mean, with the evidence for its lowest mark, and how far apart
// the totals of the repeats lie.
func (p *panel) tally(rubric Rubric) (scores []history.Score, spread float64) {
	byRound := make([][]history.Score, len(p.rounds))
	reason := needsAgent
	if len(p.unread) > 0 {
		reason = needsText
	}
	for _, d := range rubric {
		if p.rounds[0][d.ID] == nil {
			scores = append(scores, history.Score{Dimension: d.ID, Unmeasured: true, Evidence: reason})
			continue
		}
		var means []float64
		var all []mark
		for i, round := range p.rounds {
			means = append(means, meanOf(round[d.ID]))
			all = append(all, round[d.ID]...)
			byRound[i] = append(byRound[i], history.Score{Dimension: d.ID, Score: means[i]})
		}
		lowest := slices.MinFunc(all, func(a, b mark) int { return cmp.Compare(a.score, b.score) })
		scores = append(scores, history.Score{
			Dimension: d.ID, Score: tenths(meanOf(all)), Spread: rangeOf(means), Evidence: lowest.evidence,
		})
	}
	var totals []float64
	for _, round := range byRound {
		totals = append(totals, rubric.Total(round))
	}
	return scores, rangeOf(totals)
}

func meanOf(marks []mark) (mean float64) {
	for _, m := range marks {
		mean += m.score
	}
	return mean / float64(len(marks))
}

func rangeOf(values []float64) float64 { return tenths(slices.Max(values) - slices.Min(values)) }
