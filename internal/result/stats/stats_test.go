package stats

import (
	"math"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 0.005 }

func TestRate(t *testing.T) {
	for _, want := range []Rate{{8, 10, 0.8, 0.490, 0.943}, {0, 5, 0, 0, 0.434}, {5, 5, 1, 0.566, 1}, {0, 0, 0, 0, 1}} {
		if got := NewRate(want.Hits, want.Trials); got.Rate != want.Rate || !near(got.Low, want.Low) || !near(got.High, want.High) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestSample(t *testing.T) {
	if got := NewSample([]*int{new(10), new(12), new(14)}); got.Mean != 12 || !near(got.Low, 7.032) || !near(got.High, 16.968) {
		t.Errorf("got %v, want 12 ± 4.968", got)
	}
	if got := NewSample([]*int{new(7)}); got != (Sample{true, 7, 7, 7}) {
		t.Errorf("one figure gives %v", got)
	}
	if got := NewSample([]*int{new(7), nil}).Rounded(); got != nil {
		t.Errorf("a missing figure gives the mean %d", *got)
	}
	for freedom, want := range map[int]float64{8: 2.306, 10: 2.228, 30: 2.042} {
		if got := student(freedom); math.Abs(got-want) > 0.01 {
			t.Errorf("student(%d) = %v, want %v", freedom, got, want)
		}
	}
}
