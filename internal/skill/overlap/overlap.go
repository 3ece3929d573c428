// Package overlap finds the descriptions in a catalog that claim the same
// requests, in time that grows in step with the catalog.
package overlap

import "github.com/skillcheck/skillcheck/internal/text/terms"

// A Skill is what a host shows its model.
type Skill struct {
	// Name keeps copies of one skill from being paired, and Description is what is compared.
	Name, Description string
}

// A Pair is a skill and the one before it that it is most like, as indexes.
type Pair struct {
	// Later and Earlier are indexes into the skills that [Closest] was given.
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
