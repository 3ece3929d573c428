package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func (t *terminal) trigger(doc *result.Trigger) {
	t.line("%s %s", bold.paint(doc.Skill), dim.paint(doc.Path))
	t.line("")
	for _, set := range doc.Sets {
		if set.Total > 0 {
			t.triggerSet(set, doc.PassRate)
		} else {
			t.line("%s %s, so nothing was measured", bold.paint("Labelled prompts"), red.paint("ERRORED"))
			t.line("")
			t.triggerErrors(set.Errored)
		}
	}
	t.skipped(doc.Skipped)
	t.checks(doc.Checks)
	if doc.Runs > 0 {
		t.measurement(doc)
		return
	}
	t.line("%s", dim.paint("This is an offline estimate from shared words; a model may choose otherwise."))
	t.line("%s", dim.paint("Generated prompts come from the description itself, so they test little."))
	if !slices.ContainsFunc(doc.Sets, func(set result.TriggerSet) bool { return set.Source == "labelled" }) {
		t.line("%s", dim.paint("No labelled prompts were found: start a set with skillcheck init, or name one with --cases."))
	}
}

func (t *terminal) triggerSet(set result.TriggerSet, passRate float64) {
	const barWidth = 20
	var positives int
	var missed, drawn, contested []result.TriggerCase
	var files []string
	for _, c := range set.Cases {
		if c.ShouldTrigger {
			positives++
		}
		if c.Path != "" && !slices.Contains(files, c.Path) {
			files = append(files, c.Path)
		}
		switch {
		case c.ShouldTrigger && !c.Predicted:
			missed = append(missed, c)
		case !c.ShouldTrigger && c.Predicted:
			drawn = append(drawn, c)
		case c.ShouldTrigger && c.TakenBy != "":
			contested = append(contested, c)
		}
	}

	verdict := green.paint("PASS")
	switch {
	case len(set.Errored) > 0:
		verdict = red.paint("ERRORED")
	case set.Failed:
		verdict = red.paint("FAIL")
	case set.Accuracy < passRate:
		verdict = yellow.paint("LOW")
	}
	title := []any{bold.paint(map[string]string{"generated": "Generated prompts", "labelled": "Labelled prompts"}[set.Source]), ""}
	if len(files) > 0 {
		title[1] = dim.paint(" " + strings.Join(files, ", "))
	}
	t.line("%s%s", title...)
	filled := set.Correct * barWidth / set.Total
	t.line("  %s%s %.1f%% (%d/%d) %s, the mark is %.0f%%", verdict.color.paint(strings.Repeat("█", filled)),
		dim.paint(strings.Repeat("░", barWidth-filled)), 100*set.Accuracy, set.Correct, set.Total, verdict, 100*passRate)
	negatives := set.Total - positives
	t.line("  should trigger: %d of %d do; should not: %d of %d do not", positives-len(missed), positives, negatives-len(drawn), negatives)
	t.line("")
	if set.Rates != nil {
		t.triggerRates(set)
	}
	t.triggerErrors(set.Errored)
	t.triggerCases("False negatives: should trigger, and would not", "ruled out by", missed)
	t.triggerCases("False positives: should not trigger, and would", "words to blame", drawn)
	t.triggerCases("Contested: another skill fits better", "", contested)
}

func (t *terminal) triggerCases(title, blame string, cases []result.TriggerCase) {
	const longestPrompt, mostWords = 100, 6
	if len(cases) == 0 {
		return
	}
	t.line("  %s", title)
	for _, c := range cases {
		origin := ""
		if c.Path != "" {
			origin = fmt.Sprintf(" (%s:%d)", c.Path, c.Line)
		} else if c.From != "" {
			origin = fmt.Sprintf(" (from %s)", c.From)
		}
		t.line("    %.2f %s%s", c.Score, source.Shorten(c.Prompt, longestPrompt), dim.paint(origin))
		advise := func(label string, words ...string) {
			if len(words) > 0 && words[0] != "" {
				t.line("         %s: %s", label, cyan.paint(strings.Join(words[:min(len(words), mostWords)], ", ")))
			}
		}
		advise("words to add", c.Add...)
		advise(blame, c.Blame...)
		advise("would go to", c.TakenBy)
	}
	t.line("")
}
