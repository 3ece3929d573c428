package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// An overview is what the formats for CI systems show of a result, whichever command gave it.
type overview struct {
	doc result.Document
	// title starts with the command, and tally is the outcome in a line.
	title, tally string
	result.Checks
	// skills holds the SKILL.md of each skill that the findings could have been about.
	skills []string
	// cases, if there are any, account for all the findings and faults, but for those that repeat the notes.
	cases []outcome
	notes []string
	// skipped are cases that were not checked, and have no part in the exit code.
	skipped []outcome
	tables  []table
}

// An outcome is a case, or else a skill, that passed or did not.
type outcome struct {
	group, name, path string
	// folder, if it is known, is that of the skill that group names.
	folder       string
	milliseconds int
	isSkipped    bool
	result.Checks
}

// A table holds the figures of a result. Its cells are users' text.
type table struct {
	head []string
	rows [][]string
}

func overviewsOf(doc result.Document) ([]overview, error) {
	var o overview
	switch doc := doc.(type) {
	case *result.Report:
		var all []overview
		for _, part := range doc.Results {
			overviews, err := overviewsOf(part)
			if err != nil {
				return nil, err
			}
			all = append(all, overviews...)
		}
		return all, nil
	case *result.Test:
		o = testOverview(doc)
	case *result.Lint:
		o = lintOverview(doc)
	case *result.Run:
		o = runOverview(doc)
	case *result.Compare:
		o = compareOverview(doc)
	case *result.Judging:
		o = judgingOverview(doc)
	case *result.Hosts:
		o = hostsOverview(doc)
	case *result.Trigger:
		o = triggerOverview(doc)
	case *result.Optimize:
		o = optimizeOverview(doc)
	case *result.Aborted:
		o = overview{title: doc.Command, tally: "the run could not be done", Checks: doc.Checks}
	default:
		return nil, fmt.Errorf("%T has only the formats text and json", doc)
	}
	o.doc = doc
	return []overview{o}, nil
}

func lintOverview(lint *result.Lint) overview {
	tally, _ := tallyOf(lint.Checks)
	if accepted := lint.Baseline.Accepted; accepted > 0 {
		tally += fmt.Sprintf("; the baseline accepts %d more", accepted)
	}
	unneeded := table{head: []string{"No longer needed in the baseline", "Rule"}}
	for _, entry := range lint.Baseline.Unneeded {
		unneeded.rows = append(unneeded.rows, []string{entry.Path, entry.Rule})
	}
	o := overview{
		title: "lint", tally: extentOf(lint) + ", " + tally, Checks: lint.Checks, skills: lint.Checked, tables: []table{unneeded},
	}
	if len(lint.Waived) > 0 {
		o.notes = []string{waivedNote(lint)}
	}
	return o
}

func waivedNote(lint *result.Lint) string {
	return "waived for this run: " + strings.Join(lint.Waived, ", ")
}

func hostsOverview(hosts *result.Hosts) overview {
	o := overview{title: "hosts", Checks: hosts.Checks}
	o.tally = fmt.Sprintf("%d of %s intact in every host", hosts.Summary.Portable, count(hosts.Summary.Skills, "skill"))
	affected := table{head: []string{"Skill"}}
	for _, host := range hosts.Hosts {
		affected.head = append(affected.head, host.Title)
	}
	for _, skill := range hosts.Skills {
		o.skills = append(o.skills, skill.Path)
		row, intact := []string{path.Dir(skill.Path)}, true
		for _, host := range hosts.Hosts {
			cell := skill.Hosts[host.Name]
			row, intact = append(row, verdictCell(cell).text), intact && cell.Verdict == result.Loads
		}
		if !intact {
			affected.rows = append(affected.rows, row)
		}
	}
	o.tables = []table{affected, brokenParts(hosts)}
	if s := hosts.Summary; s.Parts > 0 {
		o.tally += fmt.Sprintf(", and %d of %s", s.IntactParts, count(s.Parts, "part"))
	}
	if hosts.Live != nil {
		o.addLive(hosts.Live)
	}
	return o
}

// addLive makes an error of each difference, so that every format shows why the command fails.
func (o *overview) addLive(live *result.Live) {
	o.tally += fmt.Sprintf("; %s %s is installed (checked: %s), ", live.Title, live.Installed, live.Checked)
	o.tally += liveTally(live.Summary)
	o.Findings = slices.Clone(o.Findings)
	unasked := table{head: []string{"Not asked", "Reason"}}
	for _, row := range live.Rows {
		switch row.Outcome {
		case result.Differs:
			f := result.Finding{Rule: "hosts", Severity: engine.Error, Message: difference(row), Detail: row.Message}
			f.Path, f.Line, f.Column = row.Path, 1, 1
			o.Findings = append(o.Findings, f)
		case result.Unasked:
			unasked.rows = append(unasked.rows, []string{row.Path, row.Message})
		}
	}
	o.tables = append(o.tables, unasked)
}

func brokenParts(hosts *result.Hosts) table {
	broken := table{head: []string{"Part"}}
	for _, host := range hosts.Hosts {
		broken.head = append(broken.head, host.Title)
	}
	for _, part := range hosts.Parts {
		row := []string{part.Path}
		for _, host := range hosts.Hosts {
			row = append(row, verdictCell(part.Hosts[host.Name]).text)
		}
		if !part.IsIntact() {
			broken.rows = append(broken.rows, row)
		}
	}
	return broken
}

func triggerOverview(trigger *result.Trigger) overview {
	var scores []string
	checks := trigger.Checks
	wrong := table{head: []string{"Prompt", "Set", "Mistake"}}
	if trigger.Set(result.Labelled) == nil {
		scores = append(scores, "no labelled prompts to test")
	}
	for _, set := range slices.Backward(trigger.Sets) { // The labelled set leads.
		scores = append(scores, fmt.Sprintf("%d of %d %s prompts right", set.Correct, set.Total, set.Source))
		for _, c := range set.Errored {
			fault := result.Fault{Rule: trigger.Command, Paths: []string{c.Path}, Message: c.Prompt + ": " + c.Error}
			checks.Faults = append(checks.Faults, fault)
		}
		for _, c := range set.Cases {
			switch {
			case c.Predicted && !c.ShouldTrigger:
				wrong.rows = append(wrong.rows, []string{c.Prompt, set.Source, "false positive"})
			case !c.Predicted && c.ShouldTrigger:
				wrong.rows = append(wrong.rows, []string{c.Prompt, set.Source, "false negative"})
			}
		}
	}
	return overview{
		title: "trigger " + trigger.Skill, tally: strings.Join(scores, ", "),
		Checks: checks, skills: []string{trigger.Path}, tables: []table{wrong},
	}
}

// The verdicts on a result.
const (
	passed     = "passed"
	failed     = "failed"
	incomplete = "incomplete"
)

func verdictOf(doc result.Document, style Style) string {
	switch code := doc.ExitCode(style.of(doc).Strict); {
	case code == result.ExitFailed:
		return failed
	case code == result.ExitTrouble, skipsCases(doc):
		return incomplete
	}
	return passed
}

// skipsCases reports whether a result is, or holds, one of run that left a case unchecked.
func skipsCases(doc result.Document) bool {
	switch doc := doc.(type) {
	case *result.Run:
		return !doc.IsComplete()
	case *result.Report:
		return slices.ContainsFunc(doc.Results, skipsCases)
	}
	return false
}

// textOf returns a finding's message and detail.
func textOf(f result.Finding) string { return strings.TrimSpace(f.Message + "\n" + f.Detail) }
