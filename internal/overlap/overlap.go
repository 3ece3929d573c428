// Package overlap finds the descriptions in a catalog that claim the same
// requests, in time that grows in step with the catalog.
package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/skillcheck/skillcheck/internal/terms"
)

// A Skill is what a host shows its model.
type Skill struct{ Name, Description string }

// A Pair is a skill and the one before it that it is most like, as indexes.
type Pair struct {
	Later, Earlier int
	// Similarity is the cosine, from 0 to 1, between the terms that the two claim.
	// A term counts for more the fewer of the catalog's skills claim it.
	Similarity float64
}

// The work for one skill is bounded. Each of its terms nominates the last few
// skills that had it, and only the best nominees are compared in full. Skills
// that are alike share rare terms, whose holders are all nominated.
const (
	nomineesPerTerm = 8
	finalists       = 4
)

// Closest returns a pair for each skill that shares a term with an earlier skill
// of another name.
func Closest(reader *terms.Reader, skills []Skill) []Pair {
	x := newIndex(reader, skills)
	var pairs []Pair
	for later := range skills {
		best := Pair{Later: later}
		for _, earlier := range x.nominate(later) {
			if similarity := x.similarity(later, earlier); similarity > best.Similarity {
				best.Earlier, best.Similarity = earlier, similarity
			}
		}
		if best.Similarity > 0 {
			pairs = append(pairs, best)
		}
	}
	return pairs
}

type index struct {
	skills  []Skill
	claims  [][]int32 // per skill, the ids of its terms
	norm    []float64 // per skill, the length of its vector
	weight  []float64 // per term, the square of its inverse document frequency
	holders [][]int32 // per term, the skills so far that claim it

	// What follows is reused from one skill to the next.
	votes     []float64 // per skill
	claimedBy []int     // per term, 1 + the last skill that was nominated for
	nominees  []int
}

func newIndex(reader *terms.Reader, skills []Skill) *index {
	x := &index{
		skills: skills, claims: make([][]int32, len(skills)),
		norm: make([]float64, len(skills)), votes: make([]float64, len(skills)),
	}
	ids := numbering{reader: reader, byWord: map[string]int32{}, byStem: map[string]int32{}}
	var counts, lastSkill []int
	var claims []int32
	for i, skill := range skills {
		claims = claims[:0]
		claimed, _ := reader.Claims(skill.Description)
		for _, word := range reader.Words(claimed) {
			id := ids.of(word)
			if int(id) == len(counts) {
				counts, lastSkill = append(counts, 0), append(lastSkill, -1)
			}
			if id >= 0 && lastSkill[id] != i {
				counts[id]++
				claims, lastSkill[id] = append(claims, id), i
			}
		}
		x.claims[i] = slices.Clone(claims)
	}
	x.weight, x.holders, x.claimedBy = make([]float64, len(counts)), make([][]int32, len(counts)), make([]int, len(counts))
	for id, count := range counts {
		// A term that only two skills claim is as rare as a shared one can be.
		rarity := math.Log1p(float64(len(skills)) / float64(max(count, 2)))
		x.weight[id], x.holders[id] = rarity*rarity, make([]int32, 0, count)
	}
	for i, claims := range x.claims {
		for _, id := range claims {
			x.norm[i] += x.weight[id]
		}
		x.norm[i] = math.Sqrt(x.norm[i])
	}
	return x
}

// A numbering gives each term the next free id.
type numbering struct {
	reader         *terms.Reader
	byWord, byStem map[string]int32
}

// of returns the id of a word's term, or -1 if the word is none.
func (n numbering) of(word string) int32 {
	id, known := n.byWord[word]
	if known {
		return id
	}
	stem := n.reader.Reduce(word)
	if id, known = n.byStem[stem]; stem == "" {
		id = -1
	} else if !known {
		id = int32(len(n.byStem))
		n.byStem[stem] = id
	}
	n.byWord[word] = id
	return id
}

// nominate returns the finalists for a skill and then enters it in the index.
// It must be called for each skill in order.
func (x *index) nominate(skill int) []int {
	x.nominees = x.nominees[:0]
	for _, id := range x.claims[skill] {
		holders := x.holders[id]
		for _, other := range holders[max(0, len(holders)-nomineesPerTerm):] {
			if x.votes[other] == 0 {
				x.nominees = append(x.nominees, int(other))
			}
			x.votes[other] += x.weight[id]
		}
		x.holders[id], x.claimedBy[id] = append(holders, int32(skill)), skill+1
	}
	best := make([]int, 0, finalists+1)
	byVotes := func(a, b int) int { return cmp.Compare(x.votes[b], x.votes[a]) }
	for _, other := range x.nominees {
		x.votes[other] /= x.norm[other]
		if len(best) == finalists && x.votes[other] <= x.votes[best[finalists-1]] || x.skills[other].Name == x.skills[skill].Name {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, other, byVotes)
		best = slices.Insert(best, at, other)[:min(len(best)+1, finalists)]
	}
	for _, other := range x.nominees {
		x.votes[other] = 0
	}
	slices.Sort(best)
	return best
}

// similarity compares the skill that was last nominated for with another.
func (x *index) similarity(skill, other int) float64 {
	var shared float64
	for _, id := range x.claims[other] {
		if x.claimedBy[id] == skill+1 {
			shared += x.weight[id]
		}
	}
	return min(1, shared/x.norm[skill]/x.norm[other])
}
