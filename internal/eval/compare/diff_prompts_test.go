package compare

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// measured returns a side whose prompts passed so often of three runs. The first two should load the skill.
func measured(skill string, passes ...int) *side {
	s := &side{Snapshot: &history.Snapshot{SkillFingerprint: skill, Agent: "command"}}
	for i, n := range passes {
		name := strconv.Itoa(i)
		tally := history.Tally{Passes: n, Attempts: 3}
		s.prompts = append(s.prompts, history.Prompt{Name: name, Fingerprint: name, ShouldTrigger: i < 2, Tally: tally})
	}
	return s
}

func TestPromptsThatFallTogetherRegress(t *testing.T) {
	d := newDiff(t.Context(), &evalset.Set{}, params{}, measured("old", 3, 3, 3, 3), measured("new", 0, 0, 3, 3))
	if d.trend() != stats.Regressed || len(d.NewlyFailing) != 2 || len(d.Inconclusive) > 0 {
		t.Errorf("it is %s, with %v newly failing and %v inconclusive", d.trend(), d.NewlyFailing, d.Inconclusive)
	}
}

func TestPromptsOfUnlikeRatesRaiseNoFalseAlarm(t *testing.T) {
	const comparisons = 500
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(skill string) *side {
		rates := []float64{0.9, 0.4, 0.5, 0.5, 0.1, 0.95, 0.6, 0.3, 0.5, 0.7}
		passes := make([]int, len(rates))
		for i, rate := range rates {
			for range 3 {
				if random.Float64() < rate {
					passes[i]++
				}
			}
		}
		return measured(skill, passes...)
	}
	alarms := 0
	for range comparisons {
		trend := newDiff(t.Context(), &evalset.Set{}, params{}, draw("old"), draw("new")).trend()
		if trend == stats.Improved || trend == stats.Regressed {
			alarms++
		}
	}
	if alarms > comparisons/20 {
		t.Errorf("%d of %d comparisons found a change", alarms, comparisons)
	}
}
