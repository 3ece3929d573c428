package discover

import (
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// addSparseGaps adds a gap for the highest file or folder of each that a sparse checkout
// lacks, and one for each place in there that may hold skills. The entries are sorted.
func addSparseGaps(gaps map[string][]gap, root string, skipped []indexEntry) {
	var absent, lastSkill string
	for _, entry := range skipped {
		path := filepath.Join(root, entry.name)
		if absent == "" || !project.Within(absent, path) {
			if absent = highestAbsent(path); absent == "" {
				continue
			}
			dir := filepath.Dir(absent)
			gaps[dir] = append(gaps[dir], gap{name: filepath.Base(absent), kind: Sparse})
		}
		dir := filepath.Dir(absent)
		g, ok := skillsGap(entry, dir, path)
		if ok && (lastSkill == "" || !project.Within(lastSkill, path)) {
			gaps[dir], lastSkill = append(gaps[dir], g), filepath.Join(dir, g.name)
		}
	}
}

// highestAbsent returns the highest part of a path that does not exist, or "".
func highestAbsent(path string) string {
	absent := ""
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if exists(path) {
			break
		}
		absent = path
	}
	return absent
}

// skillsGap returns the gap in dir that an absent entry at path makes, if skills may be there.
func skillsGap(entry indexEntry, dir, path string) (gap, bool) {
	g := gap{name: relative(dir, path), kind: Sparse}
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
