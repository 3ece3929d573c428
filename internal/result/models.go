package result

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/result/stats"
)

// A Model is how one model did over all cases.
type Model struct {
	Name     string     `json:"name"`
	PassRate stats.Rate `json:"passRate"`
	// Ranking sets it against the first model, on the cases that both ran.
	Ranking
}

// compareModels returns nil unless some case ran with several models.
func compareModels(tests []Case) []Model {
	type caseKey struct{ path, name string }
	var names []string
	var keys []caseKey
	rates := map[caseKey]map[string]stats.Rate{}
	for _, c := range tests {
		key := caseKey{c.Path, c.Name}
		if rates[key] == nil {
			keys = append(keys, key)
			rates[key] = map[string]stats.Rate{}
		}
		rates[key][c.Column()] = rates[key][c.Column()].Add(c.PassRate())
		if c.Column() != "" && !slices.Contains(names, c.Column()) {
			names = append(names, c.Column())
		}
	}
	if len(keys) == len(tests) || len(names) < 2 {
		return nil
	}
	models := make([]Model, len(names))
	for i, name := range names {
		models[i].Name = name
		var pairs []stats.Case
		for _, key := range keys {
			models[i].PassRate = models[i].PassRate.Add(rates[key][name])
			pairs = append(pairs, stats.Case{{Before: rates[key][names[0]], After: rates[key][name]}})
		}
		if i > 0 {
			models[i].Ranking = rank(pairs)
		}
	}
	return models
}
