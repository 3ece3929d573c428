package estimate

import (
	"cmp"
	"slices"
)

// An Index finds the skill that fits a prompt best, without scoring every skill.
// It is safe for concurrent use.
type Index struct {
	model  *Model
	skills []*Skill
	// all, and each list in having and invoked, holds places in skills in rising order.
	all     []int
	having  map[trait][]int
	invoked map[string][]int
	// invocationLengths holds the lengths of the keys of invoked.
	invocationLengths map[int]bool
}

// Index returns an index of some of the model's skills.
func (m *Model) Index(skills []*Skill) *Index {
	x := &Index{
		model: m, skills: skills,
		having: map[trait][]int{}, invoked: map[string][]int{}, invocationLengths: map[int]bool{},
	}
	for i, s := range skills {
		x.all = append(x.all, i)
		for _, t := range s.traits() {
			x.having[t] = append(x.having[t], i)
		}
		for _, form := range s.invocations {
			x.invoked[form] = append(x.invoked[form], i)
			x.invocationLengths[len(form)] = true
		}
	}
	return x
}

// Best returns the place of the first skill with the highest score above floor,
// among those that the prompt would load, or -1.
//
// It tries the skills that have the prompt's rarest trait, then those with the next,
// and stops once a skill with all the remaining traits could not win.
func (x *Index) Best(p *Prompt, floor float64) int {
	leader := leader{place: -1, score: floor, threshold: x.model.params.Threshold}
	try := func(places []int, ceiling float64) {
		for _, i := range places {
			if !leader.losesTo(i, ceiling) {
				return
			}
			if score := x.skills[i].Estimate(p).Score; leader.losesTo(i, score) {
				leader.place, leader.score = i, score
			}
		}
	}
	if len(x.skills) <= len(p.words) || !x.model.rewardsTraits() {
		try(x.all, 1)
		return leader.place
	}
	try(x.invokedBy(p), 1)

	ideal := x.model.idealFor(p)
	traits := ideal.traits()
	slices.SortFunc(traits, func(a, b trait) int { return cmp.Compare(len(x.having[a]), len(x.having[b])) })
	for _, t := range traits {
		if len(x.having[t]) > 0 {
			try(x.having[t], ideal.ceiling(p))
		}
		ideal.drop(t)
	}
	try(x.all, ideal.ceiling(p))
	return leader.place
}

// invokedBy returns the skills that a prompt may call by name.
func (x *Index) invokedBy(p *Prompt) []int {
	var places []int
	for end := range p.request {
		if !endsInvocation(p.request[end:]) {
			continue
		}
		for length := range x.invocationLengths {
			places = append(places, x.invoked[p.request[max(end-length, 0):end]]...)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// A leader is the best skill so far. Of two with one score, the earlier leads.
type leader struct {
	place            int
	score, threshold float64
}

func (l leader) losesTo(place int, score float64) bool {
	return score >= l.threshold && (score > l.score || score == l.score && place < l.place)
}
