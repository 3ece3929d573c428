package trigger

import (
	"math"

	"github.com/skillcheck/skillcheck/internal/predict"
	"github.com/skillcheck/skillcheck/internal/skill"
)

// A catalog is a skill and its neighbours, as the offline estimate reads them.
type catalog struct {
	model      *predict.Model
	own        entry
	neighbours []entry
}

type entry struct {
	*skill.Skill
	profile *predict.Skill
}

func newCatalog(model *predict.Model, s *skill.Skill, neighbours []*skill.Skill) *catalog {
	c := &catalog{model: model, own: entry{s, model.Skill(s.Label(), s.Description)}}
	for _, other := range neighbours {
		c.neighbours = append(c.neighbours, entry{other, model.Skill(other.Label(), other.Description)})
	}
	return c
}

// skills returns the skill and then its neighbours.
func (c *catalog) skills() []*skill.Skill {
	all := []*skill.Skill{c.own.Skill}
	for _, other := range c.neighbours {
		all = append(all, other.Skill)
	}
	return all
}

// estimate returns an outcome for each case. The label only selects the advice.
func (c *catalog) estimate(cases []*Case) []Outcome {
	const precision = 1e6 // Processors differ in the last digits of a logarithm.
	outcomes := make([]Outcome, len(cases))
	for i, test := range cases {
		prompt := c.model.Prompt(test.Prompt)
		own := c.own.profile.Estimate(prompt)
		o := Outcome{Predicted: own.Triggers, Score: math.Round(own.Score*precision) / precision, TakenBy: c.rival(prompt, own.Score)}
		shared, excluded, lacking := c.own.profile.Explain(prompt)
		switch {
		case test.ShouldTrigger && !o.Predicted:
			o.Add, o.Blame = lacking, excluded
		case !test.ShouldTrigger && o.Predicted:
			o.Blame = shared
		}
		outcomes[i] = o
	}
	return outcomes
}

// rival returns the neighbour that a prompt would load with the highest score
// above the skill's own, or "".
func (c *catalog) rival(prompt *predict.Prompt, best float64) (name string) {
	for _, other := range c.neighbours {
		if estimate := other.profile.Estimate(prompt); estimate.Triggers && estimate.Score > best {
			name, best = other.Label(), estimate.Score
		}
	}
	return name
}
