package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) lint(lint *result.Lint) {
	t.checks(lint.Checks)
	t.fixes(lint)
	t.baseline(lint.Baseline)

	s := lint.Summary
	tally, tone := "no problems", green
	if len(lint.Findings) > 0 {
		tally, tone = count(s.Errors, "error")+", "+count(s.Warnings, "warning"), yellow
	}
	if s.Infos > 0 {
		tally += fmt.Sprintf(", %d info", s.Infos)
	}
	if len(lint.Faults) > 0 {
		tally = strings.Replace(tally, "no problems", "no findings", 1) + ", " + count(len(lint.Faults), "check") + " could not be done"
	}
	if s.Errors > 0 || len(lint.Faults) > 0 {
		tone = red
	}
	part := ""
	if lint.Changed != "" {
		part = " (changed since " + lint.Changed + ")"
	}
	if lint.Shard != nil {
		part += fmt.Sprintf(" (shard %d/%d)", lint.Shard.Index, lint.Shard.Total)
	}
	t.line("%s checked%s: %s", count(s.Skills, "skill"), part, tone.paint(tally))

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

// checks writes findings and faults, each with a blank line after it.
func (t *terminal) checks(checks result.Checks) {
	for _, finding := range checks.Findings {
		t.finding(finding)
		t.line("")
	}
	for _, fault := range checks.Faults {
		const shown = 3
		places := strings.Join(fault.Paths[:min(shown, len(fault.Paths))], ", ")
		if len(fault.Paths) > shown {
			places += fmt.Sprintf(" and %d more", len(fault.Paths)-shown)
		}
		t.line("%s %s on %s", red.paint("could not run"), bold.paint(fault.Rule), places)
		t.block("  ", fault.Message)
		t.line("")
	}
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
