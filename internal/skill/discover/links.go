package discover

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// maxRoutes is by how many paths one link is followed. Links to folders of links can
// make the number of routes to a skill exponential.
const maxRoutes = 64

type link struct {
	place
	// parent is the visit to the folder that holds it.
	parent visit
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
	w.links = append(w.links, link{place: at, parent: parent, isBundled: isBundled})
}

// followLinks takes the links in order, so that the result does not depend on
// which goroutine met them first.
func (w *walker) followLinks() {
	for len(w.links) > 0 {
		round := w.links
		w.links = nil
		slices.SortFunc(round, func(a, b link) int { return cmp.Compare(a.path, b.path) })
		for _, l := range round {
			if w.isStopped() {
				return
			}
			w.follow(l)
		}
	}
}

func (w *walker) follow(l link) {
	target, err := w.project.RealPath(l.real)
	if err != nil {
		w.reportLink(l)
		return
	}
	if !w.project.IsFolder(target) {
		return
	}
	at := place{path: l.path, real: target}
	via := append(slices.Clip(l.parent.via), l.real)
	leadsUp := project.Within(target, l.real)
	isInside := w.project.Holds(target)
	switch {
	case slices.Contains(l.parent.via, l.real), leadsUp && !isAmongSkills(l.path):
		w.report(l.place, Problem{Kind: LinkLoop, Message: "the link leads back to a folder that holds it"})
	case w.excluded(target):
	case l.isBundled:
		if isInside {
			w.readBundled(l.parent, at)
		}
	case !w.takeRoute(l):
	case leadsUp || !isInside:
		// A repository may link itself into a host's skills folder.
		w.walkShallow(at, via)
	default:
		w.start(at, everySkill, via)
	}
}

// takeRoute reports whether a link is to be followed by the path that led to it this time.
func (w *walker) takeRoute(l link) bool {
	routes := w.routes[l.real]
	if slices.Contains(routes, l.path) {
		return true
	}
	if len(routes) < maxRoutes {
		w.routes[l.real] = append(routes, l.path)
		return true
	}
	message := fmt.Sprintf("more than %d paths lead to this link, and the rest do not count towards a skill's targets", maxRoutes)
	w.report(place{routes[0], l.real}, Problem{Kind: LinkLimit, Message: message})
	return false
}

// readBundled adds the files of a linked folder to the skill that holds the link,
// unless the skill has them already or git ignores them.
func (w *walker) readBundled(parent visit, at place) {
	owner := parent.owner
	if project.Within(owner.listing.Real, at.real) || project.Within(at.real, owner.listing.Real) ||
		slices.Contains(owner.linked, at.real) {
		return
	}
	ignore, isIgnored := w.ignores.check(at.real)
	if isIgnored {
		return
	}
	owner.linked = append(owner.linked, at.real)
	v := parent.below(at, ignore)
	v.scope = oneSkill
	w.read(v)
}

// reportLink reports a link that cannot be followed, unless it has nothing to do with skills.
func (w *walker) reportLink(l link) {
	written, _ := w.project.ReadLink(l.real)
	target, dir := targetFrom(l.real, written), filepath.Dir(l.real)
	// A mounted folder has no name to tell that it holds skills, and shows nothing around it.
	leavesMount := w.project.IsNameless(dir) && !w.project.IsGitRoot(dir) && !project.Within(dir, target)
	hidesSkill := !l.isBundled && !isMarkdown(l.path) && (couldBeSkill(l.path) || isAmongSkills(target) || leavesMount)
	problem := LinkProblem(w.project, l.real)
	if g, _, isLeftOut := w.gapAt(target); isLeftOut && g.kind != LinkAsText {
		problem = g.problem()
	}
	problem.AmongSkills, problem.Unchecked = hidesSkill || l.isBundled, hidesSkill
	if problem.Kind == LinkLoop || problem.AmongSkills || isAmongSkills(l.path) {
		w.report(l.place, problem)
	}
}

// LinkProblem returns the kind and the message for the link at an absolute path, which is broken or leads out of the project.
func LinkProblem(p *project.Project, link string) Problem {
	written, _ := p.ReadLink(link)
	var problem Problem
	switch _, err := p.RealPath(link); {
	case err == nil:
		const message = "the link leads outside the project, to %s; put a copy in its place, or add it to exclude"
		return Problem{Kind: Unreadable, Message: fmt.Sprintf(message, filepath.ToSlash(written))}
	case errors.Is(err, project.ErrLinkLoop):
		problem.Kind, problem.Message = LinkLoop, "the link leads back to itself"
	case errors.Is(err, fs.ErrNotExist):
		problem.Kind, problem.Message = BrokenLink, "the link leads to "+filepath.ToSlash(written)+", which does not exist"
	default:
		problem.Kind, problem.Message = Unreadable, "the link cannot be followed: "+project.Cause(err).Error()
	}
	problem.Message += "; mend or remove it"
	return problem
}

// targetFrom returns the path that is written in the link at an absolute path.
func targetFrom(link, written string) string {
	if filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(filepath.Dir(link), written)
}
