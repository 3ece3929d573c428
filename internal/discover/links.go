package discover

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/project"
)

// maxRoutes is how often one link is followed. Links to folders of links can
// make the number of routes to a skill exponential.
const maxRoutes = 16

type link struct {
	place
	via []string
	// isBundled is set for a link that is one of a skill's files, and so no way to another skill.
	isBundled bool
}

func (w *walker) queue(parent visit, at place) {
	if parent.isFixture || isSkillFile(filepath.Base(at.path)) {
		return
	}
	isBundled := parent.owner != nil && (parent.scope == oneSkill || !isAmongSkills(at.path))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.links = append(w.links, link{place: at, via: parent.via, isBundled: isBundled})
}

// followLinks takes the links in order, so that the result does not depend on
// which goroutine met them first.
func (w *walker) followLinks() {
	for len(w.links) > 0 {
		round := w.links
		w.links = nil
		slices.SortFunc(round, func(a, b link) int { return cmp.Compare(a.path, b.path) })
		for _, l := range round {
			if w.followed[l.real]++; w.followed[l.real] <= maxRoutes {
				w.follow(l)
			}
		}
	}
}

func (w *walker) follow(l link) {
	target, err := filepath.EvalSymlinks(l.real)
	if err != nil {
		w.reportLink(l, err)
		return
	}
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		return
	}
	at, via := place{path: l.path, real: target}, append(slices.Clip(l.via), l.real)
	leadsUp := project.Within(target, l.real)
	_, outside := w.project.ResolveRead(target)
	switch {
	case slices.Contains(l.via, l.real), leadsUp && !isAmongSkills(l.path):
		w.report(l.place, LinkLoop, "the link leads back to a folder that holds it")
	case l.isBundled || w.excluded(target):
	case leadsUp || outside != nil:
		// A repository may link itself into a host's skills folder.
		w.walkShallow(at, via)
	default:
		w.start(at, everySkill, via)
	}
}

func (w *walker) reportLink(l link, err error) {
	_, refusal := w.project.ResolveRead(l.real)
	switch {
	case errors.Is(refusal, project.ErrLinkLoop):
		w.report(l.place, LinkLoop, "the link leads back to itself")
	case l.isBundled || !isAmongSkills(l.path):
	case errors.Is(err, fs.ErrNotExist):
		target, _ := os.Readlink(l.real)
		w.report(l.place, BrokenLink, "the link leads to "+filepath.ToSlash(target)+", which does not exist")
	default:
		w.report(l.place, Unreadable, "the link cannot be followed: "+project.Cause(err).Error())
	}
}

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
	if err != nil {
		w.report(at, Unreadable, "the folder cannot be read: "+project.Cause(err).Error())
	}
	for _, entry := range entries {
		child := at.child(entry.Name())
		if entry.Type().IsRegular() || project.Skipped(entry.Name()) || !isSkillFolder(child.real) {
			continue
		}
		if child.real, err = filepath.EvalSymlinks(child.real); err == nil {
			w.start(child, oneSkill, via)
		}
	}
}
