package estimate

import (
	"math"
	"slices"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// small is a model whose lists are short enough to count by hand.
var small = New(Params{
	Lists:        terms.Lists{Stop: []string{"the", "for", "in"}, Exclusions: []string{"not for"}, Negations: []string{"without"}},
	Threshold:    0.5,
	Bias:         -2,
	Weights:      Signals{Shared: 2, Share: 2, Excluded: -2, OtherNames: -1, OtherActions: -1},
	FullLength:   4,
	CommonWeight: 0.5,
	CommonWords:  []string{"file"},
	Invocations:  []string{" /{}"},
	Actions:      []string{"summarize recap", "translate"},
	Glossary:     []string{"invoice 发票"},
})

var billing = small.Skill("billing", "Summarizes invoices in a file. Not for payroll.")

func TestEstimateCountsTheSignals(t *testing.T) {
	one, two := math.Log1p(1), math.Log1p(2)
	for prompt, want := range map[string]Signals{
		"invoices, the invoice":    {Shared: one, Share: 0.5, Length: one},
		"发票":                       {Shared: one, Share: 0.5, Length: one},
		"file":                     {Shared: math.Log1p(0.5), Share: 0.5 / 1.5, Length: math.Log1p(0.5)},
		"payroll":                  {Length: one, Excluded: one},
		"ping Maria":               {Length: two, OtherNames: one},
		"recap, translate":         {Length: one, OtherActions: one},
		"without invoices":         {Length: two},
		"red green blue pink grey": {Length: math.Log1p(4)},
	} {
		if got := billing.Estimate(small.Prompt(prompt)).Signals; got != want {
			t.Errorf("%q:\n got %+v\nwant %+v", prompt, got, want)
		}
	}
}

func TestOnlyTheWholeNameCallsASkill(t *testing.T) {
	for prompt, want := range map[string]bool{"/billing now": true, "/billing-v2 now": false, "open /billing/x": false} {
		if score := billing.Estimate(small.Prompt(prompt)).Score; (score == 1) != want {
			t.Errorf("%q scores %v", prompt, score)
		}
	}
}

func TestExplainAndLackingPartAPromptsWords(t *testing.T) {
	prompt := small.Prompt("Invoices, payroll, taxes, without refunds")
	shared, excluded := billing.Explain(prompt)
	if !slices.Equal(shared, []string{"Invoices"}) || !slices.Equal(excluded, []string{"payroll"}) {
		t.Errorf("shared %q, excluded %q", shared, excluded)
	}
	if lacking := terms.Spell(billing.Lacking(prompt)); !slices.Equal(lacking, []string{"taxes"}) {
		t.Errorf("lacking %q", lacking)
	}
}

func TestBestFindsTheFirstSkillAboveTheFloor(t *testing.T) {
	index := small.Index([]*Skill{small.Skill("charts", "Draws bars."), billing, billing, small.Skill("maps", "Plans routes.")})
	for _, test := range []struct {
		prompt string
		floor  float64
		want   int
	}{
		{"invoices", 0, 1},
		{"invoices", 0.99, -1},
		{"/maps invoices", 0, 3},
		{"weather", 0, -1},
	} {
		if got := index.Best(small.Prompt(test.prompt), test.floor); got != test.want {
			t.Errorf("Best(%q, %v) = %d, want %d", test.prompt, test.floor, got, test.want)
		}
	}
}
