package report

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) lint(lint *result.Lint) {
	t.checks(lint.Checks)
	t.fixes(lint)
	t.baseline(lint.Baseline)

	tally, tone := tallyOf(lint.Checks)
	t.line("%s: %s", extentOf(lint), tone.paint(tally))

	fixable := 0
	for _, finding := range lint.Findings {
		if finding.Fixable {
			fixable++
		}
	}
	if fixable > 0 {
		t.line("%s", dim.paint(fmt.Sprintf("%d can be fixed with --fix", fixable)))
	}
}

// extentOf says what a run of lint covered.
func extentOf(lint *result.Lint) string {
	return count(lint.Summary.Skills, "skill") + " checked" + subsetOf(lint.Changed, lint.Shard)
}

func subsetOf(changed string, shard *result.Shard) string {
	text := ""
	if changed != "" {
		text = " (changed since " + changed + ")"
	}
	if shard != nil {
		text += fmt.Sprintf(" (shard %d/%d)", shard.Index, shard.Total)
	}
	return text
}

func (t *terminal) fixes(lint *result.Lint) {
	for _, fix := range lint.Fixes {
		if !lint.DryRun {
			t.line("%s %s %s", green.paint("fixed"), fix.Path, dim.paint("["+strings.Join(fix.Rules, ", ")+"]"))
			continue
		}
		for line := range strings.Lines(fix.Diff) {
			t.line("%s", map[byte]color{'+': green, '-': red, '@': cyan}[line[0]].paint(strings.TrimSuffix(line, "\n")))
		}
	}
	if len(lint.Fixes) > 0 {
		t.line("")
	}
}

func (t *terminal) baseline(b result.Baseline) {
	for _, entry := range b.Unneeded {
		t.line("%s %s: %s %s", green.paint("no longer needed in the baseline:"), entry.Path, entry.Message, dim.paint("["+entry.Rule+"]"))
	}
	if len(b.Unneeded) > 0 {
		t.line("%s", dim.paint("lint --write-baseline drops such entries"))
	}
	for _, path := range b.Written {
		t.line("%s %s", green.paint("wrote"), path)
	}
	if b.Accepted > 0 {
		t.line("%s", dim.paint(count(b.Accepted, "finding")+" accepted by the baseline"))
	}
}
