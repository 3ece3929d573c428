package stats

import (
	"slices"
	"testing"
)

// counted returns a case with one check, which passed before times of n and then after times.
func counted(before, after, n int) Case { return Case{{NewRate(before, n), NewRate(after, n)}} }

func TestDecide(t *testing.T) {
	for _, test := range []struct {
		name  string
		cases []Case
		want  Verdict
	}{
		{"no cases", nil, Unchanged},
		{"a deep fall", []Case{counted(9, 1, 10)}, Regressed},
		{"a steep rise", []Case{counted(0, 5, 5)}, Improved},
		{"one run more", []Case{counted(9, 10, 10)}, Inconclusive},
		{"too few runs", []Case{counted(3, 0, 3)}, Inconclusive},
		{"one failure a side", []Case{counted(0, 0, 1)}, Inconclusive},
		{"equal rates of too few runs", []Case{counted(1, 1, 2)}, Inconclusive},
		{"equal rates of enough runs", []Case{counted(11, 11, 11)}, Unchanged},
		{"one run less of very many", []Case{counted(100, 99, 100)}, Unchanged},
		{"sides of unequal size", []Case{{{NewRate(20, 20), NewRate(0, 4)}}}, Regressed},
		{"a side without runs", []Case{{{NewRate(20, 20), NewRate(0, 0)}}}, Unchanged},
		{"many single runs that all fall", slices.Repeat([]Case{counted(1, 0, 1)}, 12), Regressed},
		{"a fall beside a greater rise", []Case{counted(10, 1, 10), counted(0, 10, 10)}, Regressed},
		{"a fall in an assertion of a case that always fails", []Case{append(counted(0, 0, 10), counted(10, 0, 10)...)}, Regressed},
		{"a fall among thousands of cases", append(slices.Repeat([]Case{counted(30, 30, 30)}, 3000), counted(30, 0, 30)), Regressed},
	} {
		if got := Decide(test.cases).Verdict; got != test.want {
			t.Errorf("%s: %s, want %s", test.name, got, test.want)
		}
	}
}

func TestOnlyTheCaseThatFellIsNamed(t *testing.T) {
	got := Decide([]Case{counted(10, 0, 10), counted(9, 7, 10), counted(11, 11, 11)}).Checks
	if want := []Verdict{Regressed, Inconclusive, Unchanged}; !slices.Equal(slices.Concat(got...), want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheRunsThatAreAskedForWouldTell(t *testing.T) {
	for _, c := range []struct{ before, after, n int }{{2, 0, 2}, {4, 2, 4}, {10, 9, 10}, {1, 1, 1}, {1, 1, 2}} {
		more := Decide([]Case{counted(c.before, c.after, c.n)}).MoreRuns
		times := (c.n + more + c.n - 1) / c.n
		if got := Decide([]Case{counted(c.before*times, c.after*times, c.n*times)}).Verdict; more == 0 || got == Inconclusive {
			t.Errorf("%v asks for %d more runs, after which it is %s", c, more, got)
		}
	}
}

// The guarantee rests on this: with one true rate on both sides, a pair of runs does not raise the evidence on average.
func TestEvidenceDoesNotGrowWithoutAChange(t *testing.T) {
	for _, start := range [][2]tally{{}, {{3, 1}, {1, 3}}, {{9, 0}, {9, 0}}, {{0, 5}, {2, 3}}} {
		for _, rate := range []float64{0.02, 0.3, 0.5, 0.9, 1} {
			expected := 0.0
			for _, before := range []float64{0, 1} {
				for _, after := range []float64{0, 1} {
					chance := (before*rate + (1-before)*(1-rate)) * (after*rate + (1-after)*(1-rate))
					expected += chance * fallOf(
						tally{start[0].passes + before, start[0].failures + 1 - before},
						tally{start[1].passes + after, start[1].failures + 1 - after},
					)
				}
			}
			if now := fallOf(start[0], start[1]); expected > now*(1+1e-9) {
				t.Errorf("from %v at the rate %v, the evidence goes from %v to %v", start, rate, now, expected)
			}
		}
	}
}
