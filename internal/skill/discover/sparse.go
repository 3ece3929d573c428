package discover

import (
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// addSparseGaps adds a gap for the highest file or folder of each that a sparse checkout
// lacks, and one for each place in there that may hold skills. The entries are sorted.
func addSparseGaps(p *project.Project, gaps map[string][]gap, root string, skipped []indexEntry) {
	var absent, lastSkill string
	for _, entry := range skipped {
		path := filepath.Join(root, entry.name)
		if absent == "" || !project.Within(absent, path) {
			absent = highestAbsent(p, path)
			if absent == "" {
				continue
			}
			dir := filepath.Dir(absent)
			gaps[dir] = append(gaps[dir], gap{name: filepath.Base(absent), kind: Sparse})
		}
		dir := filepath.Dir(absent)
		g, ok := skillsGap(entry, dir, path)
		if ok && (lastSkill == "" || !project.Within(lastSkill, path)) {
			gaps[dir] = append(gaps[dir], g)
			lastSkill = filepath.Join(dir, g.name)
		}
	}
}

// highestAbsent returns the highest part of a path that does not exist, or "".
func highestAbsent(p *project.Project, path string) string {
	absent := ""
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if p.Exists(path) {
			break
		}
		absent = path
	}
	return absent
}

// skillsGap returns the gap in dir that an absent entry at path makes, if skills may be there.
func skillsGap(entry indexEntry, dir, path string) (gap, bool) {
	g := gap{name: project.Below(dir, path), kind: Sparse}
	switch {
	case strings.Contains("/"+g.name, "/node_modules/"):
	case filepath.Base(path) == skillFileName:
		g.name, g.isSkill = strings.TrimSuffix(g.name, "/"+skillFileName), true
	case entry.mode == modeLink:
		g.isSkill = couldBeSkill(path) && !isMarkdown(path)
	case entry.mode == modeFolder || entry.mode == modeSubmodule:
		g.mayHoldSkills = true
	}
	return g, g.isSkill || g.mayHoldSkills
}
