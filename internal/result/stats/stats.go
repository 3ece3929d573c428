// Package stats puts 95% intervals around what repeated runs measure, and decides whether
// a change moved their pass rates.
package stats

import "math"

const z = 1.959964

// A Rate is a share of trials, with Wilson's interval.
type Rate struct {
	// Hits is the number of trials that passed.
	Hits int `expr:"hits" json:"hits"`
	// Trials is the number of trials.
	Trials int `expr:"trials" json:"trials"`
	// Rate is the share that passed, from 0 to 1.
	Rate float64 `expr:"rate" json:"rate"`
	// Low is the lower end of its 95% interval.
	Low float64 `expr:"low" json:"low"`
	// High is the upper end of that interval.
	High float64 `expr:"high" json:"high"`
}

// NewRate returns the rate of hits. With no trials, its interval is everything.
func NewRate(hits, trials int) Rate {
	if trials == 0 {
		return Rate{High: 1}
	}
	n, p := float64(trials), float64(hits)/float64(trials)
	centre := p + z*z/(2*n)
	margin := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	scale := 1 + z*z/n
	return Rate{hits, trials, p, max(0, (centre-margin)/scale), min(1, (centre+margin)/scale)}
}

// Add returns the rate over the trials of both.
func (r Rate) Add(more Rate) Rate { return NewRate(r.Hits+more.Hits, r.Trials+more.Trials) }

// IsUnanimous reports that every trial passed, or that none did.
func (r Rate) IsUnanimous() bool { return r.Hits == 0 || r.Hits == r.Trials }

// A Sample is a figure as one or more runs measured it.
type Sample struct {
	// Known is whether every run had the figure. If not, the rest is 0.
	Known bool `expr:"known" json:"known"`
	// Mean is the average over the runs.
	Mean float64 `expr:"mean" json:"mean"`
	// Low is the lower end of the mean's 95% interval. With one run it is the mean.
	Low float64 `expr:"low" json:"low"`
	// High is the upper end of that interval.
	High float64 `expr:"high" json:"high"`
}

// NewSample returns the mean of figures that cannot be negative, with Student's interval.
func NewSample(figures []*int) Sample {
	var sum, squares float64
	for _, figure := range figures {
		if figure == nil {
			return Sample{}
		}
		sum += float64(*figure)
	}
	if len(figures) < 2 {
		return Sample{len(figures) == 1, sum, sum, sum}
	}
	n := float64(len(figures))
	mean := sum / n
	for _, figure := range figures {
		squares += (float64(*figure) - mean) * (float64(*figure) - mean)
	}
	margin := student(len(figures)-1) * math.Sqrt(squares/(n-1)/n)
	return Sample{true, mean, max(0, mean-margin), mean + margin}
}

// Rounded returns the mean as a whole number, or nil if it is not known.
func (s Sample) Rounded() *int {
	if !s.Known {
		return nil
	}
	return new(int(math.Round(s.Mean)))
}

// student returns the 97.5th percentile of the t distribution. Beyond the table,
// the first terms of its expansion are within 0.01.
func student(freedom int) float64 {
	table := [...]float64{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365}
	if freedom <= len(table) {
		return table[freedom-1]
	}
	f := float64(freedom)
	return z + (z*z*z+z)/(4*f) + (5*math.Pow(z, 5)+16*z*z*z+3*z)/(96*f*f)
}
