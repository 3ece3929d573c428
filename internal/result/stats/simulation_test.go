package stats

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
)

var comparisons = flag.Int("comparisons", 400, "simulate this many comparisons of a case, and a tenth as many of ten")

// A change is the true pass rates of a case.
type change struct{ before, after float64 }

// An experience is how many simulated comparisons ended.
type experience struct {
	shares             map[Verdict]float64
	meanRuns, mostRuns float64
}

// simulate runs pairs for as long as Open asks for them. Each case has one assertion
// that decides it, and some that always pass.
func simulate(suite []change, steady int) experience {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(rate float64) Rate {
		if random.Float64() < rate {
			return NewRate(1, 1)
		}
		return NewRate(0, 1)
	}
	e := experience{shares: map[Verdict]float64{}}
	count := *comparisons / len(suite)
	for range count {
		cases := make([]Case, len(suite))
		for i := range cases {
			cases[i] = make(Case, 2+steady)
		}
		runs := 0.0
		for open := Open(cases); slices.Contains(open, true); open = Open(cases) {
			for i, c := range cases {
				if !open[i] {
					continue
				}
				runs += 2
				c[0] = Pair{c[0].Before.Add(draw(suite[i].before)), c[0].After.Add(draw(suite[i].after))}
				c[1] = c[0]
				for j := 2; j < len(c); j++ {
					c[j] = Pair{c[j].Before.Add(draw(1)), c[j].After.Add(draw(1))}
				}
			}
		}
		e.shares[Decide(cases).Verdict] += 1 / float64(count)
		e.meanRuns += runs / float64(count)
		e.mostRuns = max(e.mostRuns, runs)
	}
	return e
}

func among(n int, rate float64, changes ...change) []change {
	return append(slices.Repeat([]change{{rate, rate}}, n-len(changes)), changes...)
}

// The manual's figures are the log of this test with -comparisons 20000.
func TestSimulatedComparisons(t *testing.T) {
	isRarelyWrong := func(e experience) bool { return e.shares[Improved]+e.shares[Regressed] <= 0.05 }
	finds := func(verdict Verdict, share float64) func(experience) bool {
		return func(e experience) bool { return e.shares[verdict] >= share }
	}
	for _, test := range []struct {
		name   string
		suite  []change
		steady int
		holds  func(experience) bool
	}{
		{"one case at 100%", among(1, 1), 0, finds(Unchanged, 0.999)},
		{"one case at 90%", among(1, 0.9), 0, isRarelyWrong},
		{"one case at 70%", among(1, 0.7), 0, isRarelyWrong},
		{"one case at 50%", among(1, 0.5), 0, isRarelyWrong},
		{"one case at 20%", among(1, 0.2), 0, isRarelyWrong},
		{"ten cases at 100%", among(10, 1), 0, finds(Unchanged, 0.999)},
		{"ten cases at 90%", among(10, 0.9), 0, isRarelyWrong},
		{"ten cases at 50%", among(10, 0.5), 0, isRarelyWrong},
		{"100% falls to 0%", []change{{1, 0}}, 0, func(e experience) bool { return e.shares[Regressed] > 0.999 && e.mostRuns <= 14 }},
		{"90% falls to 40%", []change{{0.9, 0.4}}, 0, finds(Regressed, 0.9)},
		{"90% falls to 40% in one of five assertions", []change{{0.9, 0.4}}, 4, finds(Regressed, 0.9)},
		{"40% rises to 90%", []change{{0.4, 0.9}}, 0, finds(Improved, 0.9)},
		{"90% falls to 70%", []change{{0.9, 0.7}}, 0, func(e experience) bool { return e.shares[Improved] < 0.01 }},
		{"100% falls to 0% among ten at 100%", among(10, 1, change{1, 0}), 0, finds(Regressed, 0.999)},
		{"90% falls to 40% among ten at 90%", among(10, 0.9, change{0.9, 0.4}), 0, finds(Regressed, 0.6)},
		{"90% falls to 70% in all of ten", slices.Repeat([]change{{0.9, 0.7}}, 10), 0, finds(Regressed, 0.6)},
		{"90% falls to 40% beside a rise from 0% to 100%", []change{{0.9, 0.4}, {0, 1}}, 0, finds(Regressed, 0.7)},
	} {
		e := simulate(test.suite, test.steady)
		t.Logf("%s: improved %.1f%%, regressed %.1f%%, unchanged %.1f%%, inconclusive %.1f%%; %.0f runs on average, at most %.0f",
			test.name, 100*e.shares[Improved], 100*e.shares[Regressed], 100*e.shares[Unchanged], 100*e.shares[Inconclusive],
			e.meanRuns, e.mostRuns)
		if !test.holds(e) {
			t.Errorf("%s: the figures above fall short", test.name)
		}
	}
}
