package discover

import (
	"io/fs"
	"os"
	"slices"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// walkShallow selects a folder if it is a skill, or else the skills directly in it.
func (w *walker) walkShallow(at place, via []string) {
	if isSkillFolder(at.real) {
		w.start(at, oneSkill, via)
		return
	}
	w.walkChildren(at, via)
}

func (w *walker) walkChildren(at place, via []string) {
	entries, err := os.ReadDir(at.real)
	if err != nil && couldBeSkill(at.path) {
		w.reportUnreadable(at, err)
	}
	for _, entry := range entries {
		if !project.Skipped(entry.Name()) && (entry.IsDir() || project.MayBeLink(entry.Type())) {
			w.walkChild(at.child(entry.Name()), via)
		}
	}
}

// walkChild selects a folder if it is a skill, and reports it if there are skills further down.
func (w *walker) walkChild(at place, via []string) {
	target, err := project.RealPath(at.real)
	if err != nil {
		w.reportLink(link{place: at}, err)
		return
	}
	at.real = target
	entries, err := os.ReadDir(target)
	isSkill := func(entry fs.DirEntry) bool { return entry.IsDir() && isSkillFolder(join(target, entry.Name())) }
	switch {
	case skillFile(target, entries, false) != nil:
		w.start(at, oneSkill, via)
	case !couldBeSkill(at.path):
	case os.IsPermission(err):
		w.reportUnreadable(at, err)
	case !project.Within(w.project.Root, target) && slices.ContainsFunc(entries, isSkill):
		const message = "a link out of the project is searched only one folder deep; to check the skills in here, name this path"
		w.report(at, Problem{Kind: LinkLimit, Message: message})
	}
}
