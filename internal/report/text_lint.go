package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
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

// tallyOf counts findings and faults in words.
func tallyOf(checks result.Checks) (string, color) {
	errors, infos := checks.Count(engine.Error), checks.Count(engine.Info)
	tally, tone := "no problems", green
	if len(checks.Findings) > 0 {
		tally, tone = count(errors, "error")+", "+count(checks.Count(engine.Warning), "warning"), yellow
	}
	if infos > 0 {
		tally += fmt.Sprintf(", %d info", infos)
	}
	if len(checks.Faults) > 0 {
		tally = strings.Replace(tally, "no problems", "no findings", 1) + ", " + count(len(checks.Faults), "check") + " could not be done"
	}
	if errors > 0 || len(checks.Faults) > 0 {
		tone = red
	}
	return tally, tone
}

// checks writes findings and faults, each with a blank line after it.
func (t *terminal) checks(checks result.Checks) {
	for _, finding := range checks.Findings {
		t.finding(finding)
		t.line("")
	}
	for _, fault := range checks.Faults {
		t.line("%s %s on %s", red.paint("could not run"), bold.paint(fault.Rule), placesOf(fault))
		t.block("  ", fault.Message)
		t.line("")
	}
}

func placesOf(fault result.Fault) string {
	const shown = 3
	places := strings.Join(fault.Paths[:min(shown, len(fault.Paths))], ", ")
	if len(fault.Paths) > shown {
		places += fmt.Sprintf(" and %d more", len(fault.Paths)-shown)
	}
	return places
}

func (t *terminal) finding(f result.Finding) {
	tone := severityColor(f.Severity)
	t.line("%s %s %s %s", bold.paint(fmt.Sprintf("%s:%d:%d:", f.Path, f.Line, f.Column)),
		tone.paint(string(f.Severity)+":"), f.Message, dim.paint("["+f.Rule+"]"))
	if strings.TrimSpace(f.Source) != "" {
		gutter := max(4, len(strconv.Itoa(f.Line)))
		t.line("  %s %s", dim.paint(fmt.Sprintf("%*d |", gutter, f.Line)), f.Source)
		t.line("  %s %s", dim.paint(fmt.Sprintf("%*s |", gutter, "")), tone.paint(f.Carets))
	}
	t.block("    ", f.Detail)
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
