package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A gap is something that git tracks and that the checkout does not have as it is meant.
type gap struct {
	// name is its path from the nearest folder above it that is there.
	name string
	kind string
	// isSkill is set if it is known to be or to lead to skills, and mayHoldSkills if
	// nothing is known of what it holds. With neither, it matters only as a skill's file.
	isSkill, mayHoldSkills bool
}

const orExclude = ", or add it to exclude"

var gapMessages = map[string]string{
	Submodule:  "the submodule is not checked out; run git submodule update --init" + orExclude,
	Sparse:     "the sparse checkout leaves it out; bring it in with git sparse-checkout add" + orExclude,
	LinkAsText: "git checked this link out as a text file; run git config core.symlinks true, and check it out again",
}

// findGaps compares a checkout with its index, and returns the gaps by their folders.
func findGaps(p *project.Project, root string, entries []indexEntry) map[string][]gap {
	gaps := map[string][]gap{}
	var skipped []indexEntry
	for _, entry := range entries {
		isPlain := entry.mode != modeLink && entry.mode != modeSubmodule
		if isPlain && !entry.isSkipped || !filepath.IsLocal(entry.name) {
			continue
		}
		if entry.isSkipped {
			skipped = append(skipped, entry)
		}
		path := filepath.Join(root, entry.name)
		dir, name := filepath.Dir(path), filepath.Base(path)
		if entry.mode == modeSubmodule && isEmptyFolder(p, path) {
			gaps[dir] = append(gaps[dir], gap{name: name, kind: Submodule, mayHoldSkills: true})
		} else if entry.mode == modeLink && textLinkTarget(p, path) != "" {
			gaps[dir] = append(gaps[dir], gap{name: name, kind: LinkAsText, isSkill: leadsToSkills(p, path)})
		}
	}
	addSparseGaps(p, gaps, root, skipped)
	return gaps
}

func isEmptyFolder(p *project.Project, path string) bool {
	entries, err := p.ReadDir(path)
	return err == nil && len(entries) == 0
}

// textLinkTarget returns where a link leads that git wrote as a file, or "" if the
// file is a true link, or a text that has been put in its place.
func textLinkTarget(p *project.Project, path string) string {
	text := string(p.Peek(path, longestPath))
	if text == "" || len(text) == longestPath || strings.ContainsAny(text, "\n\x00") {
		return ""
	}
	return targetFrom(path, text)
}

// leadsToSkills reports whether a link that git wrote as a file would be a way to skills.
func leadsToSkills(p *project.Project, path string) bool {
	target := textLinkTarget(p, path)
	if p.IsFile(target) && textLinkTarget(p, target) == "" {
		return false
	}
	return couldBeSkill(path) || isAmongSkills(target) && !isMarkdown(target) || isSkillFolder(p, target)
}

func (g gap) problem() Problem {
	return Problem{Kind: g.kind, Message: gapMessages[g.kind], AmongSkills: g.isSkill}
}

// reportGaps reports what the checkout lacks of a folder that is being walked.
func (w *walker) reportGaps(v visit) {
	for _, g := range v.ignore.gapsIn(v.real) {
		if v.owner != nil || g.isSkill || g.mayHoldSkills {
			problem := g.problem()
			problem.AmongSkills = g.isSkill || v.owner != nil
			w.report(v.child(filepath.FromSlash(g.name)), problem)
		}
	}
}

// gapAt returns the gap that an absolute path is or lies in, and its place.
func (w *walker) gapAt(path string) (gap, place, bool) {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		target, err := w.project.RealPath(dir)
		if err != nil {
			continue
		}
		for _, g := range w.ignores.in(target).gapsIn(target) {
			at := place{dir, target}.child(filepath.FromSlash(g.name))
			if project.Within(at.path, path) {
				return g, at, true
			}
		}
		if dir == filepath.Dir(path) && w.project.Exists(path) {
			break // What is really there lies in no gap.
		}
	}
	return gap{}, place{}, false
}

// LeftOut reports whether git may track something at a name from the skill's folder,
// where the checkout has a gap. That it is not there then says nothing of the repository.
func (s Skill) LeftOut(name string) bool {
	return s.repository.leavesOut(filepath.Join(s.Dir, name))
}

// leavesOut is [Skill.LeftOut] for an absolute path. The repository may be nil.
func (r *repository) leavesOut(path string) bool {
	kind := r.kindOfGapAt(path)
	return kind != "" && kind != LinkAsText
}

// kindOfGapAt returns the kind of the gap in which git may track something at an absolute path, or "".
func (r *repository) kindOfGapAt(path string) string {
	if r == nil || len(r.gaps()) == 0 {
		return ""
	}
	path = throughLinks(r.project, path)
	for dir := range project.Upward(filepath.Dir(path)) {
		for _, g := range r.gaps()[dir] {
			if place := filepath.Join(dir, g.name); project.Within(place, path) && (g.kind != Sparse || place == path || r.mayTrack(path)) {
				return g.kind
			}
		}
	}
	return ""
}

// throughLinks returns where a path that does not exist leads, even by way of one broken link.
func throughLinks(p *project.Project, path string) string {
	for at := range project.Upward(path) {
		rest := strings.TrimPrefix(path, at)
		if target, err := p.RealPath(at); err == nil {
			return target + rest
		}
		if written, err := p.ReadLink(at); err == nil {
			return targetFrom(at, written) + rest
		}
	}
	return path
}

// hasTextLink reports whether the entry with a name in the visit's folder is a link that git wrote as a file.
func (v visit) hasTextLink(name string) bool {
	isTextLink := func(g gap) bool { return g.name == name && g.kind == LinkAsText }
	return slices.ContainsFunc(v.ignore.gapsIn(v.real), isTextLink)
}
