package prompts

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// An Owner is the skill whose sets are wanted.
type Owner struct {
	// Name is the name in its frontmatter, and Dir its folder.
	Name, Dir string
	// EvalDir is its eval folder, such as .forge/skills/NAME/eval.
	EvalDir string
	// Alone is whether its catalog holds no other skill. A shared file that
	// names no skill can then only be for this one.
	Alone bool
}

// Names returns the names that a file may know the skill by.
func (o Owner) Names() []string { return []string{filepath.Base(o.Dir), o.Name} }

func (o Owner) isCalled(name string) bool {
	return slices.ContainsFunc(o.Names(), func(own string) bool { return strings.EqualFold(own, name) })
}

// Find returns the skill's sets: from its eval folder, from its own evals/, and
// from an evals/ in a folder above it. There, evals/NAME/, evals/NAME.*,
// evals/triggers/NAME.* and the skill's part of a shared file count. Letter case
// never matters. It also returns the files and rows that it passed over.
//
// A file that is meant as a set and cannot be read adds to the error, which is
// made by [errors.Join]. The other sets are still returned.
func Find(p *project.Project, owner Owner) ([]*Set, []Skipped, error) {
	f := finder{project: p, owner: owner, seen: map[string]bool{}}
	if owner.EvalDir != "" {
		f.own(p.Abs(owner.EvalDir))
	}
	home := p.Abs(owner.Dir)
	for _, evals := range f.folders(home, "evals") {
		f.own(evals)
		f.unread(f.foldersWhere(evals, func(string) bool { return true })...)
	}
	f.unread(append(f.folders(home, "tests"), home)...)
	for dir := home; dir != p.Root && project.Within(p.Root, dir); {
		dir = filepath.Dir(dir)
		for _, evals := range f.folders(dir, "evals") {
			f.central(evals)
		}
	}
	for _, c := range f.nearMisses {
		f.misnamed(c)
	}
	for _, dir := range f.misspeltFolders(home, "evals") {
		f.misplaced(dir)
	}
	return f.sets, f.skipped, errors.Join(f.errs...)
}

type finder struct {
	project *project.Project
	owner   Owner
	seen    map[string]bool
	sets    []*Set
	skipped []Skipped
	errs    []error
	// nearMisses are the shared files for a skill whose name is nearly this one's.
	nearMisses []candidate
}

// own takes the sets in a folder that is the skill's alone.
func (f *finder) own(dir string) {
	for _, path := range f.listWithTriggers(dir) {
		f.add(f.read(path))
	}
}

// listWithTriggers lists a folder, and then its triggers/.
func (f *finder) listWithTriggers(dir string) []string {
	paths := f.list(dir)
	for _, triggers := range f.folders(dir, "triggers") {
		paths = append(paths, f.list(triggers)...)
	}
	return paths
}

// central takes the skill's sets in a folder that other skills share.
func (f *finder) central(dir string) {
	for _, own := range f.foldersWhere(dir, f.owner.isCalled) {
		f.own(own)
	}
	for _, path := range f.listWithTriggers(dir) {
		switch name := stem(path); {
		case f.owner.isCalled(name):
			f.add(f.read(path))
		case suggestsTriggers(name):
			f.shared(f.read(path))
		case f.isMisspelt(name):
			f.nearMisses = append(f.nearMisses, f.read(path))
		case f.owner.Alone:
			f.skip(path, "not named for this skill")
		}
	}
}

// shared takes the skill's part of a file for several.
func (f *finder) shared(c candidate) {
	switch {
	case c.err == nil && (f.owner.isCalled(c.set.Skill) || c.set.Skill == "" && f.owner.Alone):
		f.add(c)
	case c.err == nil && f.isMisspelt(c.set.Skill):
		f.nearMisses = append(f.nearMisses, c)
	case c.err != nil && !errors.Is(c.err, errUnlabelled) && (f.owner.Alone || c.mayMention(f.owner.Names())):
		f.add(c) // A broken file may hold this skill's prompts.
	case c.err == nil && c.set.Skill != "" && !f.owner.Alone: // It is another skill's.
	default:
		f.skip(c.path, "does not name this skill")
	}
}

// add keeps a set, or the error of a file that is meant as one. Any other file
// may be anything, and has another reader.
func (f *finder) add(c candidate) {
	switch {
	case !c.isSet() && !c.isMeantAsSet():
		f.skip(c.path, c.whyUnread())
	case !f.isNew(c.path):
	case c.err != nil:
		f.errs = append(f.errs, c.err)
	default:
		f.sets = append(f.sets, c.set)
		f.skipped = append(f.skipped, c.set.Skipped...)
	}
}

func (f *finder) skip(path, reason string) {
	skipped := Skipped{Path: f.project.Display(path), Reason: reason}
	if !f.seen[path] && !slices.Contains(f.skipped, skipped) {
		f.skipped = append(f.skipped, skipped)
	}
}

// isNew reports whether this is the first call for a file, under any of its links.
func (f *finder) isNew(path string) bool {
	actual, _ := f.project.ResolveRead(path)
	seen := f.seen[path] || actual != "" && f.seen[actual]
	f.seen[path], f.seen[actual] = true, true
	return !seen
}
