// Package estimate estimates, from a skill's name and description alone, whether
// a prompt would load it. The estimate is a logistic regression on six signals.
package estimate

import (
	"math"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// Params are what a pack supplies. See rulepacks/trigger.toml.
type Params struct {
	terms.Lists
	// Threshold is the score from which a prompt is predicted to load a skill.
	Threshold float64 `json:"threshold"`
	// Bias and Weights are the coefficients of the regression.
	Bias    float64 `json:"bias"`
	Weights Signals `json:"weights"`
	// FullLength is the number of terms beyond which a prompt's length adds nothing.
	FullLength float64 `json:"full_length"`
	// CommonWeight is what one of CommonWords or Actions counts, where any other term counts 1.
	CommonWeight float64  `json:"common_weight"`
	CommonWords  []string `json:"common_words"`
	// Invocations are the ways to call a skill by its name, for which "{}" stands.
	Invocations []string `json:"invocations"`
	// Actions holds, for each kind of work, its words with spaces between them.
	Actions []string `json:"actions"`
	// Glossary holds English words, each followed by the Chinese for it.
	Glossary []string `json:"glossary"`
}

// Signals are what is measured of a prompt against a skill. All but Share are
// log(1 + count), since each further word tells less than the one before.
type Signals struct {
	// Shared counts the prompt's terms that the skill claims.
	Shared float64 `json:"shared"`
	// Share is the part of the prompt that those terms make up.
	Share float64 `json:"share"`
	// Length counts all of the prompt's terms, up to [Params.FullLength].
	Length float64 `json:"length"`
	// Excluded counts the terms that the description only rules out.
	Excluded float64 `json:"excluded"`
	// OtherNames counts the proper names that the skill does not know.
	OtherNames float64 `json:"other_names"`
	// OtherActions counts the kinds of work that the skill does not offer.
	OtherActions float64 `json:"other_actions"`
}

// A Model scores prompts. It is safe for concurrent use.
type Model struct {
	*terms.Reader
	params Params
	common map[string]bool
	// action gives the stem that stands for a stem's kind of work.
	action map[string]string
	// english gives the stem for a Chinese word.
	english map[string]string
}

// New returns the model that params describe.
func New(params Params) *Model {
	m := &Model{
		Reader: terms.NewReader(params.Lists), params: params,
		common: map[string]bool{}, action: map[string]string{}, english: map[string]string{},
	}
	for _, word := range params.CommonWords {
		m.common[stem(word)] = true
	}
	for _, entry := range params.Glossary {
		m.learn(strings.Fields(entry))
	}
	for _, entry := range params.Actions {
		words := strings.Fields(entry)
		m.learn(words)
		for _, word := range words {
			m.action[stem(word)] = stem(words[0])
		}
	}
	return m
}

// learn takes the first of the words as the English for the Chinese ones.
func (m *Model) learn(words []string) {
	for _, word := range words {
		if terms.Unspaced(word) {
			m.english[word] = stem(words[0])
		}
	}
}

func stem(word string) string { return terms.Stem(strings.ToLower(word)) }

// weight is how much a term counts. A word for a kind of work counts like a
// common one, since it is the subject that tells skills apart.
func (m *Model) weight(w word) float64 {
	if m.common[w.Stem] || m.actionOf(w) != "" {
		return m.params.CommonWeight
	}
	return 1
}

func (m *Model) score(s Signals) float64 {
	w := m.params.Weights
	logit := m.params.Bias + w.Shared*s.Shared + w.Share*s.Share + w.Length*s.Length +
		w.Excluded*s.Excluded + w.OtherNames*s.OtherNames + w.OtherActions*s.OtherActions
	return 1 / (1 + math.Exp(-logit))
}
