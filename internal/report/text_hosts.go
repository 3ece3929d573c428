package report

import (
	"fmt"
	"path"
	"slices"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) hosts(table *result.Hosts) {
	var skills, parts []hostsRow
	for _, skill := range table.Skills {
		skills = append(skills, hostsRow{path.Dir(skill.Path), skill.Path, skill.Hosts})
	}
	for _, part := range table.Parts {
		parts = append(parts, hostsRow{part.Path, part.Path, part.Hosts})
	}
	readers := slices.DeleteFunc(slices.Clone(table.Hosts), func(host result.Host) bool {
		return !slices.ContainsFunc(parts, func(row hostsRow) bool { return row.cells[host.Name].Verdict != "" })
	})
	findings, hidden := t.style.Filter.split(table.Findings)
	shown := slices.Concat(t.verdicts(table.Hosts, skills, findings), t.verdicts(readers, parts, findings))
	left := leftOut{folded: t.reasons(findings), hidden: hidden}
	t.checks(result.Checks{Faults: table.Faults})
	t.notices(table.Notices)

	s, isWhole := table.Summary, len(table.Faults) == 0
	if s.Skills > 0 || s.Parts == 0 {
		tally := green.paint("every host loads every skill")
		if s.Portable < s.Skills || !isWhole || hasLooseLoss(table.Findings, slices.Concat(skills, parts)) {
			tally = yellow.paint(fmt.Sprintf("%d of them intact in every host", s.Portable))
		}
		t.line("%s checked: %s", count(s.Skills, "skill"), tally)
	}
	if s.Parts > 0 {
		tally := green.paint("each loads in the hosts that it is for")
		if s.IntactParts < s.Parts || !isWhole {
			tally = yellow.paint(fmt.Sprintf("%d of them intact in the hosts that they are for", s.IntactParts))
		}
		t.line("%s checked: %s", count(s.Parts, "part"), tally)
	}
	t.howToSeeRows(slices.Concat(skills, parts), shown)
	t.howToSee(left)
	if table.Live != nil {
		t.live(table.Live)
	}
}

// hasLooseLoss reports whether hosts lose a file that has no row, such as a skill without a folder.
func hasLooseLoss(findings []result.Finding, rows []hostsRow) bool {
	hasRow := map[string]bool{}
	for _, row := range rows {
		hasRow[row.file] = true
	}
	return slices.ContainsFunc(findings, func(f result.Finding) bool { return len(f.Effect) > 0 && !hasRow[f.Path] })
}

// reasons writes the findings that the verdicts rest on, and returns how many it did not place.
// Information is treated like the rest, since it too is the reason for some verdict.
func (t *terminal) reasons(findings []result.Finding) (folded int) {
	if t.folds(findings) {
		return t.fold(breakingFirst(findings), t.reason)
	}
	for _, f := range gravestFirst(findings) {
		t.reason(f)
	}
	if len(findings) > 0 {
		t.line("")
	}
	return 0
}

func (t *terminal) reason(f result.Finding) {
	t.line("%s %s %s", bold.paint(positionOf(f)+":"), f.Message, dim.paint("["+f.Rule+"]"))
	t.block("    ", f.Detail)
}

func (t *terminal) live(live *result.Live) {
	t.line("")
	t.line("%s is installed; the table was checked against %s", bold.paint(live.Title+" "+live.Installed), live.Checked)
	var reasons []string
	unasked := map[string][]string{}
	for _, row := range live.Rows {
		switch row.Outcome {
		case result.Differs:
			t.line("%s %s: %s", red.paint("✗"), bold.paint(row.Path), difference(row))
			t.block("    ", row.Message)
		case result.Unasked:
			if unasked[row.Message] == nil {
				reasons = append(reasons, row.Message)
			}
			unasked[row.Message] = append(unasked[row.Message], row.Path)
		}
	}
	for _, reason := range reasons {
		t.line("%s not asked: %s", dim.paint("?"), reason)
		firstLines(t, unasked[reason], func(path string) { t.line("    %s", path) })
	}
	tally := green.paint(liveTally(live.Summary))
	if s := live.Summary; s.Differs+s.Unasked+s.Unanswered > 0 || s.Agrees == 0 {
		tally = yellow.paint(tally.text)
	}
	t.line("%s", tally)
}

func difference(row result.LiveRow) string {
	return fmt.Sprintf("the table says %s, and the CLI says %s", row.Table, row.CLI)
}

func liveTally(s result.LiveSummary) string {
	tally := fmt.Sprintf("%d compared with the CLI: %s", s.Agrees+s.Differs, count(s.Differs, "difference"))
	if s.Unasked > 0 {
		tally += fmt.Sprintf(", %d not asked", s.Unasked)
	}
	if s.Unanswered > 0 {
		tally += fmt.Sprintf(", %d not answered", s.Unanswered)
	}
	return tally
}
