package estimate

// A trait is a term that a skill claims or a kind of work that it offers. Having one
// never lowers a score, unless a pack turns the weights around.
type trait struct {
	stem     string
	isAction bool
}

// rewardsTraits reports whether the weights have the signs that [Skill.ceiling] relies on.
func (m *Model) rewardsTraits() bool {
	w := m.params.Weights
	return min(w.Shared, w.Share, m.params.CommonWeight) >= 0 && max(w.Excluded, w.OtherNames, w.OtherActions) <= 0
}

func (s *Skill) traits() []trait {
	var traits []trait
	for stem := range s.claimed {
		traits = append(traits, trait{stem, false})
	}
	for action := range s.actions {
		if action != "" {
			traits = append(traits, trait{action, true})
		}
	}
	return traits
}

func (s *Skill) drop(t trait) {
	if t.isAction {
		delete(s.actions, t.stem)
	} else {
		delete(s.claimed, t.stem)
	}
}

// idealFor returns a skill that has every trait that a prompt asks for, and rules nothing out.
func (m *Model) idealFor(p *Prompt) *Skill {
	s := &Skill{model: m, claimed: vocabularyOf(p.words), actions: map[string]bool{}}
	for _, w := range p.words {
		s.actions[m.actionOf(w)] = true
	}
	return s
}

// ceiling returns the highest score of a skill in any script that has no traits of the
// prompt but those of s, and is not called by name.
func (s *Skill) ceiling(p *Prompt) float64 {
	unspaced := *s
	unspaced.unspaced = true
	return max(s.Estimate(p).Score, unspaced.Estimate(p).Score)
}
