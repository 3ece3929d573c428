package result

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// A Model is how one model did over all cases.
type Model struct {
	Name     string     `json:"name"`
	PassRate stats.Rate `json:"passRate"`
	// Verdict compares it with the first model: "better", "worse", or "inconclusive" if the intervals overlap.
	Verdict string `json:"verdict,omitempty"`
}

func compareModels(tests []Case) (models []Model) {
	// Models that have no case in common cannot be compared.
	if len(slices.CompactFunc(slices.Clone(tests), func(a, b Case) bool { return a.Path == b.Path && a.Name == b.Name })) == len(tests) {
		return nil
	}
	for _, c := range tests {
		i := slices.IndexFunc(models, func(m Model) bool { return m.Name == c.Column() })
		if c.Column() == "" {
			continue
		} else if i < 0 {
			i, models = len(models), append(models, Model{Name: c.Column()})
		}
		models[i].PassRate = models[i].PassRate.Add(c.PassRate())
	}
	if len(models) < 2 {
		return nil
	}
	for i := 1; i < len(models); i++ {
		models[i].Verdict = models[i].PassRate.Against(models[0].PassRate)
	}
	return models
}
