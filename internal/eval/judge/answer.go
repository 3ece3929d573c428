package judge

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/model/judgemodel"
)

const scale = `Score from 1 to 10: 1 is absent or harmful, 5 is usable with rework, 10 leaves nothing to add.`

// questions returns what a model is to look for, by dimension.
func (r Rubric) questions() map[string]string {
	questions := map[string]string{}
	for _, d := range r {
		questions[d.ID] = strings.TrimSpace(d.Name + ". " + d.Description)
	}
	return questions
}

// schema describes an answer that has, for each dimension, evidence and some scores.
func (r Rubric) schema(scores ...string) judgemodel.Schema {
	each, all := map[string]judgemodel.Schema{"evidence": judgemodel.Plain("string")}, map[string]judgemodel.Schema{}
	for _, name := range scores {
		each[name] = judgemodel.Plain("integer")
	}
	for _, d := range r {
		all[d.ID] = judgemodel.Object(each)
	}
	return judgemodel.Object(all)
}

// checkEach rejects an answer that lacks, for some dimension, evidence or a score on the scale.
func (r Rubric) checkEach(given func(id string) (evidence string, scores []float64)) error {
	for _, d := range r {
		evidence, scores := given(d.ID)
		for _, score := range scores {
			if score < 1 || score > topScore || strings.TrimSpace(evidence) == "" {
				return fmt.Errorf("%q needs evidence, and each score from 1 to %d", d.ID, topScore)
			}
		}
	}
	return nil
}
