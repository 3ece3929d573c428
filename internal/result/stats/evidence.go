package stats

import (
	"math"
)

// The evidence for a change is an e-value: a figure whose expected value is at most 1 if
// nothing changed. It stays one as runs are added to both sides in turns, so by Ville's
// inequality it ever reaches 1/α with a probability of at most α, however often it is
// looked at. E-values can be averaged, and those of independent runs multiplied.
//
// That of one check is the test of Turner, Ly and Grünwald, "Generic E-variables for exact
// sequential k-sample tests that allow for optional stopping" (2021).

// A guess is a pair of true pass rates, of which the later is lower.
type guess struct{ before, after, weight float64 }

// guesses are the falls that the evidence is averaged over. Any choice of them is valid, as long as the
// weights add up to 1. Most weight is on the smallest falls that [MostRuns] runs can show.
var guesses = []guess{
	{0.7, 0.3, 0.36},
	{0.85, 0.5, 0.18}, {0.5, 0.15, 0.18},
	{0.97, 0.7, 0.07}, {0.3, 0.03, 0.07},
	{0.95, 0.05, 0.05},
	{0.99, 0.9, 0.03}, {0.6, 0.4, 0.03}, {0.1, 0.01, 0.03},
}

// A tally is the runs of one side. Its counts are fractions when they are projected.
type tally struct{ passes, failures float64 }

func (r Rate) tally() tally { return tally{float64(r.Hits), float64(r.Trials - r.Hits)} }

func (t tally) runs() float64 { return t.passes + t.failures }

// projected returns the tally after more runs at the same rate.
func (t tally) projected(more int) tally {
	if t.runs() == 0 {
		return t
	}
	growth := 1 + float64(more)/t.runs()
	return tally{t.passes * growth, t.failures * growth}
}

// logLikelihood is that of the runs at a true pass rate, which may be 0 or 1.
func (t tally) logLikelihood(rate float64) float64 {
	sum := 0.0
	if t.passes > 0 {
		sum += t.passes * math.Log(rate)
	}
	if t.failures > 0 {
		sum += t.failures * math.Log(1-rate)
	}
	return sum
}

// fallOf returns the evidence that a check passes less often in the later runs.
func fallOf(before, after tally) float64 {
	if before.runs() == 0 || after.runs() == 0 {
		return 1
	}
	share := before.runs() / (before.runs() + after.runs())
	evidence := 0.0
	for _, g := range guesses {
		common := share*g.before + (1-share)*g.after
		apart := before.logLikelihood(g.before) + after.logLikelihood(g.after)
		alike := before.logLikelihood(common) + after.logLikelihood(common)
		evidence += g.weight * math.Exp(apart-alike)
	}
	return evidence
}

// ofCase combines the evidence of a case's checks, of which the first is the case as a whole.
// They share their runs, so they can only be averaged.
func ofCase(checks []float64) float64 {
	const weightOfWhole = 0.8
	if len(checks) == 1 {
		return checks[0]
	}
	return weightOfWhole*checks[0] + (1-weightOfWhole)*mean(checks[1:])
}

// ofSuite combines the evidence of cases. One half is the bet that a single case changed,
// and the other the average over every set of cases that may have changed together.
func ofSuite(cases []float64) float64 {
	if len(cases) == 0 {
		return 1
	}
	logOverSets := 0.0
	for _, evidence := range cases {
		logOverSets += math.Log((1 + evidence) / 2)
	}
	emptySet := math.Pow(0.5, float64(len(cases)))
	return (mean(cases) + (math.Exp(logOverSets)-emptySet)/(1-emptySet)) / 2
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// closenessOf returns the evidence that two true pass rates are less than [Margin] apart.
// It sets a bet on a common rate against the likeliest pair of rates that are that far apart.
func closenessOf(before, after tally) float64 {
	higher, lower := before, after
	if before.passes*after.runs() < after.passes*before.runs() {
		higher, lower = after, before
	}
	if before.runs() == 0 || after.runs() == 0 || higher.passes/higher.runs()-lower.passes/lower.runs() >= Margin {
		return 0
	}
	const steps = 35
	likeliest := math.Inf(-1)
	for step := range steps + 1 {
		low := (1 - Margin) * float64(step) / steps
		likeliest = max(likeliest, lower.logLikelihood(low)+higher.logLikelihood(min(low+Margin, 1)))
	}
	evidence := 0.0
	for _, bet := range []struct{ rate, weight float64 }{{1, 0.5}, {0.9, 0.2}, {0.5, 0.1}, {0, 0.2}} {
		evidence += bet.weight * math.Exp(before.logLikelihood(bet.rate)+after.logLikelihood(bet.rate)-likeliest)
	}
	return evidence
}
