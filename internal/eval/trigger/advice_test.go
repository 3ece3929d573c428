package trigger

import (
	"slices"
	"strings"
	"testing"
)

// missedSet returns prompts that should load a skill and did not.
func missedSet(prompts ...string) *Set {
	set := &Set{}
	for _, prompt := range prompts {
		set.Cases = append(set.Cases, &Case{Prompt: prompt, ShouldTrigger: true})
	}
	return set
}

func TestWordsToAdd(t *testing.T) {
	const details = "q3_final.xlsx, src/ledger, résumé.pdf, PROJ-123, 2025, getLedger, `npm audit`, --dry-run, ann@acme.io, flush()"
	settings := builtinParams(t).advice
	for _, test := range []struct {
		name, skill string
		prompts     []string
		want        string
	}{
		{"one prompt gives none", "csv-report", []string{"Plot revenue for Acme"}, ""},
		{"nor does its repeat", "csv-report", []string{"Plot revenue", "Plot revenue"}, ""},
		{"forms of a word are one", "csv-report", []string{"Invoices of Acme", "Chase the invoice for Maria"}, "invoice"},
		{"the most frequent lead", "csv-report", []string{"Annual revenue", "Annual revenue, twice", "Monthly revenue"}, "revenue annual"},
		{"no shared identifier", "csv-report", []string{"Revenue: " + details, details + " and revenue."}, "revenue"},
		{"no common word", "csv-report", []string{"Show the project", "Show a project now"}, ""},
		{"nothing that is ruled out", "csv-report", []string{"Draw charts", "Paint charts"}, ""},
		{"nothing that is turned down", "csv-report", []string{"Go, without revenue", "Run, without revenue"}, ""},
		{"Chinese pairs are joined", "weekly", []string{"整理会议纪要", "昨天的会议纪要在notes_v2.md里", "打开notes_v2.md"}, "会议纪要"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, _ := catalogOf(t, test.skill)
			set := missedSet(test.prompts...)
			if err := c.advise(set, settings); err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(set.Add, " "); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestOnlyMissedPromptsGiveWordsToAdd(t *testing.T) {
	c, _ := catalogOf(t, "csv-report")
	set := missedSet("Revenue by quarter", "Revenue by region", "Quarter ends", "Region codes")
	set.Cases[2].Predicted = true
	set.Cases[3].ShouldTrigger = false
	if err := c.advise(set, builtinParams(t).advice); err != nil {
		t.Fatal(err)
	}
	want := []string{"revenue"}
	if !slices.Equal(set.Add, want) || !slices.Equal(set.Cases[0].Add, want) || set.Cases[2].Add != nil {
		t.Errorf("got %q for the set, %q for a missed prompt and %q for another", set.Add, set.Cases[0].Add, set.Cases[2].Add)
	}
}

func TestTallyCountsTheRunsThatChoseTheSkill(t *testing.T) {
	runs := []trial{{loaded: []string{"charts", "own"}}, {loaded: []string{"charts"}}, {}}
	got := tally(runs, "own", 0.5)
	if got.Hits != 1 || got.Runs != 3 || got.Predicted || got.TakenBy != "charts" {
		t.Errorf("got %+v", got)
	}
}
