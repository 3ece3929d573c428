package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func (t *terminal) trigger(doc *result.Trigger) {
	t.line("%s %s", bold.paint(doc.Skill), dim.paint(doc.Path))
	t.line("")
	labelled := doc.Set(result.Labelled)
	switch {
	case labelled == nil:
		t.nothingLabelled(path.Dir(doc.Path))
	case labelled.Total == 0:
		t.line("%s %s, so nothing was measured", bold.paint("Labelled prompts"), red.paint("ERRORED"))
		t.line("")
		t.triggerErrors(labelled.Errored)
	default:
		t.triggerSet(*labelled, doc.PassRate)
	}
	if generated := doc.Set(result.Generated); generated != nil {
		t.selfCheck(*generated)
	}
	t.skipped(doc.Skipped)
	t.checks(doc.Checks)
	switch {
	case doc.Runs > 0:
		t.measurement(doc)
	case labelled != nil:
		t.line("%s", dim.paint("This is an offline estimate from shared words; --agent measures what an agent really does."))
	}
}

func (t *terminal) nothingLabelled(skillDir string) {
	t.line("%s the skill has no labelled prompts.", yellow.paint("Nothing was tested:"))
	t.line("  Start a set: %s", cyan.paint("skillcheck init "+source.ShellWord(skillDir)))
	t.line("  Write into it real requests that should load the skill, and near misses that should not.")
	t.line("  To use a set that you already have, add --cases FILE.")
	t.line("")
}

// selfCheck gives the generated prompts one line, and lists any that come out wrong.
func (t *terminal) selfCheck(set result.TriggerSet) {
	title := plain.paint("Self-check:")
	if set.Failed {
		title = red.paint("Self-check FAILED:")
	}
	t.line("%s %d of %d prompts made from the description itself come out right.", title, set.Correct, set.Total)
	t.line("")
	missed, drawn, _ := mistakesIn(set)
	t.triggerMistakes(missed, drawn)
}

// mistakesIn returns the prompts that are wrongly missed, those that are wrongly drawn, and those
// that another skill would take first.
func mistakesIn(set result.TriggerSet) (missed, drawn, contested []result.TriggerCase) {
	for _, c := range set.Cases {
		switch {
		case c.ShouldTrigger && !c.Predicted:
			missed = append(missed, c)
		case !c.ShouldTrigger && c.Predicted:
			drawn = append(drawn, c)
		case c.ShouldTrigger && c.TakenBy != "":
			contested = append(contested, c)
		}
	}
	return missed, drawn, contested
}

// triggerSet writes a labelled set that has prompts.
func (t *terminal) triggerSet(set result.TriggerSet, passRate float64) {
	const barWidth = 20
	var positives int
	var files []string
	for _, c := range set.Cases {
		if c.ShouldTrigger {
			positives++
		}
		if !slices.Contains(files, c.Path) {
			files = append(files, c.Path)
		}
	}
	negatives := set.Total - positives
	missed, drawn, contested := mistakesIn(set)
	verdict := triggerVerdict(set, passRate)
	filled := set.Correct * barWidth / set.Total

	t.line("%s %s", bold.paint("Labelled prompts"), dim.paint(strings.Join(files, ", ")))
	t.line("  %s%s %.1f%% (%d/%d) %s, the mark is %.0f%%", verdict.color.paint(strings.Repeat("█", filled)),
		dim.paint(strings.Repeat("░", barWidth-filled)), 100*set.Accuracy, set.Correct, set.Total, verdict, 100*passRate)
	t.line("  should trigger: %d of %d do; should not: %d of %d do not",
		positives-len(missed), positives, negatives-len(drawn), negatives)
	t.line("")
	if set.Rates != nil {
		t.triggerRates(set)
	}
	t.triggerErrors(set.Errored)
	t.triggerMistakes(missed, drawn)
	t.triggerCases("Contested: another skill fits better", "", contested)
	if len(set.Add) > 0 {
		t.line("  Words to add, which the missed prompts share: %s", cyan.paint(strings.Join(set.Add, ", ")))
		t.line("")
	}
}

func triggerVerdict(set result.TriggerSet, passRate float64) painted {
	switch {
	case len(set.Errored) > 0:
		return red.paint("ERRORED")
	case set.Failed:
		return red.paint("FAIL")
	case set.Accuracy < passRate:
		return yellow.paint("LOW")
	}
	return green.paint("PASS")
}

func (t *terminal) triggerMistakes(missed, drawn []result.TriggerCase) {
	t.triggerCases("False negatives: should trigger, and would not", "ruled out by", missed)
	t.triggerCases("False positives: should not trigger, and would", "words to blame", drawn)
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
		if words := c.Blame[:min(len(c.Blame), mostWords)]; len(words) > 0 {
			t.line("         %s: %s", blame, cyan.paint(strings.Join(words, ", ")))
		}
		if c.TakenBy != "" {
			t.line("         would go to: %s", cyan.paint(c.TakenBy))
		}
	}
	t.line("")
}
