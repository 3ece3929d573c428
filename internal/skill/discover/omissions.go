package discover

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// An Omission is a place that a listing lacks, or does not have as it is meant. Its names start at the listing's folder.
type Omission struct {
	// Problem is what to report if a host would read something there.
	Problem
	Name string
	// Files are known to belong there, and Folders may hold anything.
	Files, Folders []string
	// List, which only an ignored place has, searches it for files. Most such places are of no interest, and some are huge.
	List func() []string
}

// ignoredDepth is how many folders deep an ignored one is searched, which reaches .claude/agents/team/a.md.
const ignoredDepth = 3

func (l *lister) omit(o Omission) {
	abs := filepath.Join(l.listing.Real, o.Name)
	if !l.excluded(abs) && (len(o.Files)+len(o.Folders) > 0 || o.List != nil) {
		o.Path, o.AmongSkills = l.project.Display(abs), true
		l.omissions = append(l.omissions, o)
	}
}

// omitGap notes what the checkout lacks of a folder.
func (l *lister) omitGap(g gap, dir, dirName string, r *repository) {
	abs := filepath.Join(dir, g.name)
	o := Omission{Problem: g.problem(), Name: path.Join(dirName, g.name)}
	switch {
	case g.kind == LinkAsText && l.project.IsFile(textLinkTarget(l.project, abs)):
		o.Files, o.Unchecked = []string{o.Name}, true
	case g.kind == LinkAsText:
		o.Folders = []string{o.Name}
	case g.kind == Sparse && !g.isSkill && !g.mayHoldSkills: // The others lie in such a gap.
		top := project.Below(r.root, abs)
		for _, entry := range r.index().under(top) {
			name := path.Join(o.Name, strings.TrimPrefix(entry.name, top))
			if entry.mode == modeFolder || entry.mode == modeLink {
				o.Folders = append(o.Folders, name)
			}
			o.Files = append(o.Files, name)
		}
	}
	l.omit(o)
}

// under returns the entry with a name, and those below it.
func (x index) under(name string) []indexEntry {
	if i, isEntry := x.search(name); isEntry {
		return x.entries[i : i+1]
	}
	first, _ := x.search(name + "/")
	end, _ := x.search(name + "0") // That is the character after the slash.
	return x.entries[first:end]
}

// omitLink notes a link that may stand for a folder and cannot be followed.
func (l *lister) omitLink(abs, name string) {
	target, err := l.project.RealPath(abs)
	o := Omission{Name: name, Folders: []string{name}}
	switch {
	case err != nil:
		o.Problem, o.Unchecked = LinkProblem(l.project, abs), true
	case !project.Within(l.listing.Real, target) && l.project.IsFolder(target):
		o.Problem = LinkProblem(l.project, abs)
	default:
		return
	}
	l.omit(o)
}

// omitIgnored notes a file or folder that git ignores.
func (l *lister) omitIgnored(entry fs.DirEntry, abs, name string) {
	problem := Problem{Kind: Ignored, Message: "git ignores what a host reads here; to check it, add it to git"}
	l.omit(Omission{Problem: problem, Name: name, List: func() []string { return l.filesOf(entry, abs, name, ignoredDepth) }})
}

func (l *lister) filesOf(entry fs.DirEntry, abs, name string, depth int) []string {
	if !entry.IsDir() {
		return []string{name}
	}
	if depth == 0 || project.Skipped(entry.Name()) {
		return nil
	}
	var names []string
	entries, _ := l.project.ReadDir(abs) // What is ignored need not be readable.
	for _, inner := range entries {
		names = append(names, l.filesOf(inner, join(abs, inner.Name()), name+"/"+inner.Name(), depth-1)...)
	}
	return names
}
