package tokens

import "testing"

func TestEstimate(t *testing.T) {
	for text, want := range map[string]int{"": 0, "a": 1, "Sum each column.": 4, "汇总表格各列": 6, "汇总 the café 各列": 7} {
		if got := Estimate(text); got != want {
			t.Errorf("Estimate(%q) = %d, want %d", text, got, want)
		}
	}
}
