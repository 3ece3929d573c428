package discover

import (
	"io/fs"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// claim makes the folder the owner of what lies below it, if it is a skill.
// It reports whether the folder still has to be walked.
func (w *walker) claim(v *visit, entries []fs.DirEntry) bool {
	if v.isFixture {
		return true
	}
	file := skillFile(w.project, v.path, entries, v.owner != nil)
	if file == nil && v.isStart && v.scope == oneSkill {
		file = misCasedFile(entries) // The user named it.
	}
	if file == nil {
		if v.owner == nil {
			w.reportMisnamed(*v, entries)
		}
		return true
	}
	if w.passesOver(*v, file.Name()) {
		v.owner = nil
		return v.scope == everySkill
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if v.owner != nil {
		v.owner.nested = append(v.owner.nested, strings.TrimSuffix(v.prefix, "/"))
	}
	if v.scope == oneSkill && !v.isStart {
		return false
	}
	w.reached++
	if known := w.found[v.real]; known != nil {
		known.places = append(known.places, v.path)
		return false
	}
	v.prefix = ""
	v.owner = &found{
		fileName:     file.Name(),
		isLink:       file.Type()&fs.ModeSymlink != 0,
		isRepository: isRepository(w.project, v.real, entries),
		places:       []string{v.path},
		listing:      project.Listing{Real: v.real},
	}
	if v.ignore != nil {
		v.owner.repository = v.ignore.repository
	}
	w.found[v.real] = v.owner
	return true
}

// passesOver tells whether the skill in a folder is not to be checked, and reports why.
func (w *walker) passesOver(v visit, fileName string) bool {
	at := v.child(fileName)
	_, isIgnored := v.ignore.check(at.real, false)
	switch {
	case w.excluded(at.path):
	case isIgnored && !v.isStart:
		w.reportIgnored(v.path)
	case v.hasTextLink(fileName) && (v.scope == everySkill || v.isStart):
		w.report(at, Problem{Kind: LinkAsText, Message: gapMessages[LinkAsText], AmongSkills: true, Unchecked: true})
	default:
		return false
	}
	return true
}
