package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) hosts(table *result.Hosts) {
	titles, versions := []painted{{}}, []painted{{}}
	for _, host := range table.Hosts {
		titles, versions = append(titles, bold.paint(host.Title)), append(versions, dim.paint(host.Version))
	}
	rows, shared := [][]painted{titles, versions}, sharedFolder(table.Skills)
	versions[0] = dim.paint(shared)
	for _, skill := range table.Skills {
		row := []painted{plain.paint(strings.TrimPrefix(path.Dir(skill.Path), shared))}
		for _, host := range table.Hosts {
			row = append(row, verdictCell(skill.Hosts[host.Name].Verdict))
		}
		rows = append(rows, row)
	}
	t.table("", rows)
	t.line("")

	for _, f := range table.Findings {
		place := fmt.Sprintf("%s:%d:%d:", f.Path, f.Line, f.Column)
		t.line("%s %s %s", bold.paint(place), f.Message, dim.paint("["+f.Rule+"]"))
		t.block("    ", f.Detail)
	}
	if len(table.Findings) > 0 {
		t.line("")
	}
	t.checks(result.Checks{Faults: table.Faults})

	s := table.Summary
	tally := green.paint("every host loads every skill")
	if s.Portable < s.Skills || len(table.Faults) > 0 {
		tally = yellow.paint(fmt.Sprintf("%d of them intact in every host", s.Portable))
	}
	t.line("%s checked: %s", count(s.Skills, "skill"), tally)
}

func verdictCell(verdict string) painted {
	switch verdict {
	case result.Loads:
		return green.paint("✓ loads")
	case result.Damaged:
		return yellow.paint("! damaged")
	case result.Dropped:
		return red.paint("✗ dropped")
	}
	return dim.paint("? " + verdict)
}

// sharedFolder returns the path, with its last slash, of the folder that all skills lie below.
func sharedFolder(skills []result.HostsSkill) string {
	if len(skills) == 0 {
		return ""
	}
	for shared := path.Dir(skills[0].Path); shared != ""; {
		shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
		if !slices.ContainsFunc(skills, func(s result.HostsSkill) bool { return !strings.HasPrefix(path.Dir(s.Path), shared) }) {
			return shared
		}
	}
	return ""
}
