package estimate

import (
	"math"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// A Skill is a name and a description, ready to be compared with prompts.
type Skill struct {
	model             *Model
	claimed, excluded vocabulary
	actions           map[string]bool
	invocations       []string
	// unspaced is whether it is written at least partly in Chinese or the like.
	unspaced bool
}

// Skill reads a skill's name and description.
func (m *Model) Skill(name, description string) *Skill {
	claimed, excluded := m.Claims(description)
	words := m.words(name + "\n" + claimed)
	s := &Skill{model: m, claimed: vocabularyOf(words), excluded: vocabularyOf(m.words(excluded)), actions: map[string]bool{}}
	for _, w := range words {
		s.actions[m.actionOf(w)] = true
		s.unspaced = s.unspaced || terms.Unspaced(w.Stem)
	}
	for _, form := range m.params.Invocations {
		s.invocations = append(s.invocations, strings.ToLower(strings.ReplaceAll(form, "{}", name)))
	}
	return s
}

// A Prompt is a request, ready to be compared with skills.
type Prompt struct {
	// request is the text that is asked for, in lower case, with a space at each end.
	request string
	// words holds each term once.
	words []word
	// wanted holds the stems outside the clauses that turn something down.
	wanted vocabulary
	names  map[string]bool
}

// Prompt reads a request.
func (m *Model) Prompt(text string) *Prompt {
	wanted := m.Wanted(text)
	p := &Prompt{
		request: strings.ReplaceAll("\n"+strings.ToLower(wanted), "\n", " "),
		wanted:  vocabularyOf(m.words(wanted)), names: map[string]bool{},
	}
	seen := map[string]bool{}
	for _, w := range m.words(text) {
		if isName(text, w.Term) {
			p.names[w.Stem] = true
		}
		if !seen[w.Stem] {
			seen[w.Stem] = true
			p.words = append(p.words, w)
		}
	}
	return p
}

// An Estimate says whether a prompt would load a skill.
type Estimate struct {
	// Score is between 0 and 1, and higher when loading is likelier.
	Score float64
	// Triggers is whether Score reaches the threshold.
	Triggers bool
	// Signals are what the score comes from, unless the prompt calls the skill by name.
	Signals Signals
}

// Estimate compares a prompt with the skill.
func (s *Skill) Estimate(p *Prompt) Estimate {
	var shared, length, excluded, otherNames float64
	otherActions := map[string]bool{}
	for _, w := range p.words {
		weight := s.model.weight(w)
		// A word that the skill has no means to match says nothing against it.
		if s.unspaced || !terms.Unspaced(w.Stem) || w.english != "" {
			length += weight
		}
		if p.names[w.Stem] && !s.claimed.has(w) {
			otherNames++
		}
		if !p.wanted[w.Stem] {
			continue
		}
		if s.claimed.has(w) {
			shared += weight
		} else if s.excluded.has(w) {
			excluded += weight
		}
		if action := s.model.actionOf(w); action != "" && !s.actions[action] {
			otherActions[action] = true
		}
	}
	signals := Signals{
		Shared:       math.Log1p(shared),
		Share:        shared / (length + 1),
		Length:       math.Log1p(min(length, s.model.params.FullLength)),
		Excluded:     math.Log1p(excluded),
		OtherNames:   math.Log1p(otherNames),
		OtherActions: math.Log1p(float64(len(otherActions))),
	}
	score := s.model.score(signals)
	if s.isInvokedBy(p) {
		score = 1
	}
	return Estimate{Score: score, Triggers: score >= s.model.params.Threshold, Signals: signals}
}

// isInvokedBy reports whether a prompt calls the skill by its name, and not by a
// longer name or a path that starts with it.
func (s *Skill) isInvokedBy(p *Prompt) bool {
	return slices.ContainsFunc(s.invocations, func(form string) bool {
		_, after, found := strings.Cut(p.request, form)
		return found && endsInvocation(after)
	})
}

func endsInvocation(after string) bool { return strings.HasPrefix(after, " ") || terms.Unspaced(after) }

// Explain returns the words of a prompt that the skill claims, and those that it rules out.
func (s *Skill) Explain(p *Prompt) (shared, excluded []string) {
	var claims, exclusions []terms.Term
	for _, w := range p.words {
		switch {
		case !p.wanted[w.Stem]:
		case s.claimed.has(w):
			claims = append(claims, w.Term)
		case s.excluded.has(w):
			exclusions = append(exclusions, w.Term)
		}
	}
	return terms.Spell(claims), terms.Spell(exclusions)
}

// Lacking returns, once each and in order, the terms that a prompt asks for and the description
// does not have. It leaves out the common ones.
func (s *Skill) Lacking(p *Prompt) []terms.Term {
	var known, unknown []terms.Term
	for _, w := range p.words {
		switch {
		case !p.wanted[w.Stem]:
		case s.claimed.has(w), s.excluded.has(w), s.model.common[w.Stem]:
			known = append(known, w.Term)
		default:
			unknown = append(unknown, w.Term)
		}
	}
	// A pair of characters that straddles a known word is no word itself.
	return slices.DeleteFunc(unknown, func(t terms.Term) bool { return slices.ContainsFunc(known, t.Overlaps) })
}
