// Package judge hands a skill to an independent judge with a rubric, or has a model score
// it, takes in the report, and reads the reports of the past.
package judge

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

const (
	configFile    = "judge-config.json"
	configVersion = 2
	topScore      = 10
)

// params are the parameters of the pack.
type params struct {
	Dimensions       []result.Dimension `json:"rubric_dimensions"`
	Weights          map[string]float64 `json:"rubric_weights"`
	Repeats          int                `json:"judge_repeats"`
	Instructions     string             `json:"judge_instructions"`
	Refusals         []string           `json:"judge_refusals"`
	Noise            []string           `json:"judge_noise_rules"`
	RunDimensions    []string           `json:"judge_run_dimensions"`
	EffectDimensions []string           `json:"judge_effect_dimensions"`
}

func paramsOf(set *evalset.Set) (settings params, err error) {
	if err := set.Params("judge", &settings); err != nil {
		return settings, err
	}
	for i := range settings.Dimensions {
		d := &settings.Dimensions[i]
		d.Weight = settings.Weights[d.ID]
		d.Scoring = fmt.Sprintf("1-%d", topScore)
		if d.Weight <= 0 {
			return settings, fmt.Errorf("the parameter rubric_weights needs a weight above 0 for %q", d.ID)
		}
	}
	if len(settings.Dimensions) == 0 {
		err = errors.New("the parameter rubric_dimensions needs at least one dimension")
	}
	return settings, err
}

// A Rubric is the dimensions on which a skill is scored.
type Rubric []result.Dimension

// load returns the pack's parameters, and the rubric of the set's judge-config.json or,
// without one, of the pack.
func load(set *evalset.Set) (params, Rubric, error) {
	settings, err := paramsOf(set)
	err = cmp.Or(err, set.CheckHas(configFile))
	if err != nil || !set.Has(configFile) {
		return settings, settings.Dimensions, err
	}
	rubric, err := readRubric(set)
	return settings, rubric, err
}

func readRubric(set *evalset.Set) (Rubric, error) {
	root, err := set.Parse(set.File(configFile))
	if err != nil {
		return nil, err
	}
	var r datafile.Reader
	r.Version(root, configVersion)
	var rubric Rubric
	list := root.Get("rubric").Get("dimensions")
	for _, item := range datafile.Read(&r, list.Items) {
		d := result.Dimension{
			ID:          datafile.Read(&r, item.Get("id").Text),
			Weight:      datafile.Read(&r, item.Get("weight").Float),
			Scoring:     datafile.Read(&r, item.Optional("scoring").Text),
			Description: datafile.Read(&r, item.Optional("description").Text),
		}
		d.Name = cmp.Or(datafile.Read(&r, item.Optional("name").Text), d.ID)
		if d.Weight <= 0 {
			r.Check(item.Get("weight").Errorf("the weight must be above 0; delete a dimension that should not count"))
		}
		if _, taken := rubric.find(d.ID); taken {
			r.Check(item.Get("id").Errorf("another dimension has the id %q", d.ID))
		}
		rubric = append(rubric, d)
	}
	if len(rubric) == 0 {
		r.Check(list.Errorf("the rubric has no dimensions; judge-prep --force writes the usual ones"))
	}
	return rubric, r.Err
}

func (r Rubric) find(id string) (result.Dimension, bool) {
	if i := slices.IndexFunc(r, func(d result.Dimension) bool { return d.ID == id }); i >= 0 {
		return r[i], true
	}
	return result.Dimension{ID: id, Name: id}, false
}

// Total returns the weighted mean of the measured scores that the rubric knows,
// out of 100 and to one decimal. If there are none, it is 0.
func (r Rubric) Total(scores []history.Score) float64 {
	var sum, weights float64
	for _, s := range scores {
		if d, known := r.find(s.Dimension); known && !s.Unmeasured {
			sum += s.Score * d.Weight
			weights += d.Weight
		}
	}
	if weights == 0 {
		return 0
	}
	return tenths(100 * sum / weights / topScore)
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
