package stats

import (
	"math"
	"slices"
)

// A Verdict says what a change did to pass rates.
type Verdict string

// The verdicts.
const (
	Improved     Verdict = "improved"
	Regressed    Verdict = "regressed"
	Unchanged    Verdict = "unchanged"    // all runs agree, or a change of [Margin] is ruled out
	Inconclusive Verdict = "inconclusive" // the runs neither show a change nor rule one out
)

const (
	// Margin is the smallest change of a pass rate that runs go on to rule out.
	Margin = 0.3
	// MostRuns is the number of runs a side after which no more are asked for.
	MostRuns = 30
	// changeNeeds is the evidence that makes a verdict wrong at most 2.5% of the time in each direction.
	changeNeeds = 40
	// closenessNeeds is the evidence that rules out a change of Margin, wrongly at most 5% of the time.
	closenessNeeds = 20
)

// A Pair is how often a check passed before a change and after it.
type Pair struct{ Before, After Rate }

// Lean is negative if the check passed less often after the change, positive if more often, and else 0.
func (p Pair) Lean() int {
	return p.After.Hits*p.Before.Trials - p.Before.Hits*p.After.Trials
}

// A Case holds the checks that were made on the same runs. The first is the case as a whole.
// The runs of different cases are independent.
type Case []Pair

// Differs reports that some check has another rate after the change.
func (c Case) Differs() bool {
	return slices.ContainsFunc(c, func(p Pair) bool { return p.Lean() != 0 })
}

// A Decision is what some cases show together.
type Decision struct {
	// Verdict is Regressed if there is evidence of a fall, whatever else has risen.
	Verdict Verdict
	// Checks holds the verdict on each check of each case.
	Checks [][]Verdict
	// MoreRuns is, if the verdict is inconclusive, about how many more runs a side would
	// tell if the rates held. It is 0 if thousands would not.
	MoreRuns int
	// IsLevel reports that every check has the same rate on both sides. More runs at those rates rule a change out.
	IsLevel bool
}

// Decide gives the verdict on a change. If nothing changed, it says Improved or Regressed at most 5%
// of the time, for any number of cases, and even if it is asked again after every further pair of runs.
func Decide(cases []Case) Decision {
	fall, rise := weigh(cases, falling, 0), weigh(cases, rising, 0)
	d := Decision{IsLevel: !slices.ContainsFunc(cases, Case.Differs)}
	for i, c := range cases {
		verdicts := make([]Verdict, len(c))
		for j, pair := range c {
			switch {
			case pair.Lean() < 0 && fall.restsOn(i, j):
				verdicts[j] = Regressed
			case pair.Lean() > 0 && rise.restsOn(i, j):
				verdicts[j] = Improved
			case pair.isSettled(0), pair.isUnanimous():
				verdicts[j] = Unchanged
			default:
				verdicts[j] = Inconclusive
			}
		}
		d.Checks = append(d.Checks, verdicts)
	}
	d.Verdict = Overall(slices.Concat(d.Checks...))
	if d.Verdict == Inconclusive {
		d.MoreRuns = runsToTell(cases, d.IsLevel)
	}
	return d
}

// Overall returns the verdict that speaks for several: a fall before a rise, and either before a doubt.
func Overall(verdicts []Verdict) Verdict {
	for _, verdict := range []Verdict{Regressed, Improved, Inconclusive} {
		if slices.Contains(verdicts, verdict) {
			return verdict
		}
	}
	return Unchanged
}

// Open reports for each case whether it is worth another pair of runs. A fall that is shown ends them
// all. A rise that is shown ends all but those which look worse, since a fall would outweigh it.
func Open(cases []Case) []bool {
	open := make([]bool, len(cases))
	fall, rise := weigh(cases, falling, 0), weigh(cases, rising, 0)
	if fall.isShown() {
		return open
	}
	for i, c := range cases {
		if min(c[0].Before.Trials, c[0].After.Trials) >= MostRuns {
			continue
		}
		open[i] = slices.ContainsFunc(c, func(p Pair) bool { return !p.isClose() && (!rise.isShown() || p.Lean() < 0) })
	}
	return open
}

func (p Pair) isClose() bool { return closenessOf(p.Before.tally(), p.After.tally()) >= closenessNeeds }

// fewestToAgree is the number of runs a side from which their agreeing says more than a single run does.
const fewestToAgree = 3

// isUnanimous reports that some runs on each side all had one outcome, so that there is no difference to explain.
func (p Pair) isUnanimous() bool {
	all := p.Before.Add(p.After)
	return min(p.Before.Trials, p.After.Trials) >= fewestToAgree && (all.Hits == 0 || all.Hits == all.Trials)
}

// isSettled reports that a change of [Margin] is ruled out after more runs a side at the present
// rates, or that the check was not made on both sides.
func (p Pair) isSettled(more int) bool {
	if p.Before.Trials == 0 || p.After.Trials == 0 {
		return true
	}
	return closenessOf(p.Before.tally().projected(more), p.After.tally().projected(more)) >= closenessNeeds
}

// runsToTell tries ever more runs at the present rates, up to the first number that shows
// a change or, if the rates are level, rules one out.
func runsToTell(cases []Case, isLevel bool) int {
	const most = 2000
	tells := func(more int) bool {
		if isLevel {
			return !slices.ContainsFunc(slices.Concat(cases...), func(p Pair) bool { return !p.isSettled(more) })
		}
		return weigh(cases, falling, more).isShown() || weigh(cases, rising, more).isShown()
	}
	for more := 1; more <= most; more += 1 + more/5 {
		if tells(more) {
			return more
		}
	}
	return 0
}

type direction int

const (
	falling direction = iota
	rising
)

// A weighing is the evidence for a change in one direction.
type weighing struct {
	suite  float64
	checks [][]float64
	// blamed is the evidence from which a check is named as one that changed.
	blamed float64
}

// weigh returns the evidence that there would be after more runs a side at the present rates.
func weigh(cases []Case, towards direction, more int) weighing {
	var w weighing
	var ofCases []float64
	strongest := 0.0
	for _, c := range cases {
		var checks []float64
		for _, pair := range c {
			before, after := pair.Before.tally().projected(more), pair.After.tally().projected(more)
			if towards == rising {
				before, after = after, before
			}
			checks = append(checks, fallOf(before, after))
		}
		w.checks = append(w.checks, checks)
		ofCases = append(ofCases, ofCase(checks))
		strongest = max(strongest, slices.Max(checks))
	}
	w.suite = ofSuite(ofCases)
	// Where no check would show the change alone, it rests on all that speak for it.
	w.blamed = math.Nextafter(1, 2)
	if strongest >= changeNeeds {
		w.blamed = changeNeeds
	}
	return w
}

func (w weighing) isShown() bool { return w.suite >= changeNeeds }

func (w weighing) restsOn(c, check int) bool { return w.isShown() && w.checks[c][check] >= w.blamed }
