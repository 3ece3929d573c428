package since

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A comparison is one call of [Run].
type comparison struct {
	Options
	project       *project.Project
	changes       *selection.Changes
	before, after *state

	differences map[string]*result.Difference // by path
	doc         *result.Since
}

func (c *comparison) compare() {
	if !c.areKnown("the skills", c.before.skillsErr, c.after.skillsErr) {
		return
	}
	c.compareSkills()
	if c.areKnown("findings, verdicts and cases", c.before.checksErr, c.after.checksErr) {
		c.compareFindings()
		c.compareVerdicts()
		c.compareCases()
	}
	for _, at := range slices.Sorted(maps.Keys(c.differences)) {
		if c.isSkill(at) {
			c.doc.Skills = append(c.doc.Skills, *c.differences[at])
		} else {
			c.doc.Others = append(c.doc.Others, *c.differences[at])
		}
	}
}

// areKnown reports whether neither side has an error, and else says that something is left out.
func (c *comparison) areKnown(what string, before, after error) bool {
	switch {
	case after != nil:
		c.leaveOut("%s: %v", what, after)
	case before != nil:
		c.leaveOut("%s, since at %s: %v", what, c.Ref, before)
	}
	return before == nil && after == nil
}

// at returns the difference for a skill's folder or for another path, and starts it if need be.
func (c *comparison) at(path string) *result.Difference {
	if c.differences[path] == nil {
		c.differences[path] = &result.Difference{Path: path, Change: result.Affected}
		if !c.isSkill(path) && c.changes.Differs(path) {
			c.differences[path].Change = c.changeOfFile(path)
		}
	}
	return c.differences[path]
}

func (c *comparison) changeOfFile(path string) string {
	switch {
	case !c.project.Exists(path):
		return result.Removed
	case c.changes.IsAdded(path):
		return result.Added
	}
	return result.Edited
}

func (c *comparison) isSkill(dir string) bool {
	_, was := c.before.skills[dir]
	_, is := c.after.skills[dir]
	return was || is
}

// isGone reports a skill that was removed or excluded. That says all about its findings and its cases.
func (c *comparison) isGone(dir string) bool {
	_, stays := c.after.skills[dir]
	return c.isSkill(dir) && !stays
}

// ownerOf returns the folder of the nearest skill that holds a file, or else the file.
func (c *comparison) ownerOf(file string) string {
	for dir := range project.Upward(c.project.Abs(file)) {
		if display := c.project.Display(dir); c.isSkill(display) {
			return display
		}
	}
	return file
}

func (c *comparison) compareSkills() {
	for _, dir := range slices.Sorted(maps.Keys(c.before.skills)) {
		switch _, stays := c.after.skills[dir]; {
		case stays:
		case c.project.IsFile(path.Join(dir, "SKILL.md")):
			c.leaveOut("%s, which is still there and no longer checked", dir)
		default:
			c.at(dir).Change = result.Removed
		}
	}
	for dir, names := range c.after.skills {
		if former, was := c.before.skills[dir]; !was {
			c.at(dir).Change = result.Added
		} else if files := c.compareFiles(dir, former, names); len(files) > 0 {
			c.at(dir).Change, c.at(dir).Files = result.Edited, files
		}
	}
}

// compareFiles takes the sorted names of a skill's files.
func (c *comparison) compareFiles(dir string, before, after []string) []result.FileDifference {
	if !c.changes.Touch(c.project.Abs(dir)) {
		return nil
	}
	var files []result.FileDifference
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after)))) {
		_, was := slices.BinarySearch(before, name)
		_, is := slices.BinarySearch(after, name)
		if change := changeOf(was, is, c.changes.Differs(path.Join(dir, name))); change != result.Affected {
			files = append(files, result.FileDifference{Name: name, Change: change})
		}
	}
	return files
}

func changeOf(was, is, differs bool) string {
	switch {
	case !was:
		return result.Added
	case !is:
		return result.Removed
	case differs:
		return result.Edited
	}
	return result.Affected
}

func (c *comparison) compareVerdicts() {
	if !c.areKnown("hosts' verdicts", c.before.verdictsErr, c.after.verdictsErr) {
		return
	}
	for at, verdicts := range c.after.verdicts {
		for _, host := range agent.Hosts {
			before, after := c.before.verdicts[at][host.Name].Verdict, verdicts[host.Name]
			if after.Verdict == "" || after.Borrowed || after.Verdict == cmp.Or(before, result.Loads) {
				continue
			}
			change := result.HostDifference{Host: host.Name, Title: host.Title, Before: before, After: after.Verdict}
			c.at(at).Hosts = append(c.at(at).Hosts, change)
		}
	}
}

func (c *comparison) compareCases() {
	isUnknown := map[string]bool{}
	for _, dir := range slices.Sorted(maps.Keys(c.after.skills)) {
		isUnknown[dir] = !c.areKnown("the cases of "+dir, c.before.casesErrs[dir], c.after.casesErrs[dir])
	}
	all := maps.Clone(c.before.cases)
	maps.Copy(all, c.after.cases)
	byName := func(a, b caseKey) int { return strings.Compare(a.name, b.name) }
	for _, key := range slices.SortedFunc(maps.Keys(all), byName) {
		before, was := c.before.cases[key]
		after, is := c.after.cases[key]
		if before == after || isUnknown[key.folder] || c.isGone(key.folder) {
			continue
		}
		owner, change := c.at(key.folder), changeOf(was, is, before.definition != after.definition)
		owner.Cases = append(owner.Cases, result.CaseDifference{
			Name: key.name, Change: change, Before: before.status, After: after.status,
		})
	}
}
