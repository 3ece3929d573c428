package discover

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Checkout tells what git makes of single paths, which are absolute. It is safe for concurrent use.
type Checkout struct {
	project *project.Project
	// isPersonal is set if the user's global ignore file counts.
	isPersonal bool

	mu      sync.Mutex
	folders map[string]folderState
}

type folderState struct {
	ignore    *ignoreState
	isIgnored bool
}

// NewCheckout returns the checkout of a project, and of any repository around it.
func NewCheckout(p *project.Project) *Checkout {
	return &Checkout{project: p, folders: map[string]folderState{}}
}

// NewPersonalCheckout is [NewCheckout] that also heeds the user's global ignore file, and so differs
// from machine to machine. It is for keeping files private, and never for choosing what to check.
func NewPersonalCheckout(p *project.Project) *Checkout {
	return &Checkout{project: p, isPersonal: true, folders: map[string]folderState{}}
}

// Ignores reports whether git ignores a file, or a folder above it, and does not track it.
func (c *Checkout) Ignores(path string) bool {
	folder := c.inside(filepath.Dir(path))
	info, err := c.project.Lstat(path)
	_, skip := folder.ignore.check(path, err == nil && info.IsDir())
	return skip || folder.isIgnored
}

// Tracks reports whether git has a path, whether or not it is checked out. What lies in
// an absent submodule, or in a folder that a sparse index leaves out, counts as tracked.
func (c *Checkout) Tracks(path string) bool {
	r := c.repositoryOf(path)
	return r != nil && r.mayTrack(path)
}

// mayTrack is [Checkout.Tracks] for a path in the repository.
func (r *repository) mayTrack(path string) bool {
	for dir := filepath.Dir(path); dir != r.root; dir = filepath.Dir(dir) {
		name := project.Below(r.root, dir)
		_, isEntry := r.index().search(name)
		_, isSparse := r.index().search(name + "/")
		if isEntry || isSparse {
			return true
		}
	}
	return r.tracks(path)
}

// CheckWhole returns an error if git has left out, or written as text, something at or below a path.
func (c *Checkout) CheckWhole(path string) error {
	r := c.repositoryOf(path)
	if r == nil {
		return nil
	}
	gaps := r.gaps()
	for _, dir := range slices.Sorted(maps.Keys(gaps)) {
		for _, g := range gaps[dir] {
			if lacking := filepath.Join(dir, g.name); project.Within(path, lacking) {
				cause, _, _ := strings.Cut(gapMessages[g.kind], orExclude)
				return fmt.Errorf("%s: %s", c.project.Display(lacking), cause)
			}
		}
	}
	return nil
}

// CheckHas returns an error for the first of some paths at which the checkout does not have what git tracks.
func (c *Checkout) CheckHas(paths ...string) error {
	for _, path := range paths {
		if cause := c.GapAt(path); cause != "" && !c.repositoryOf(path).onlySeemsToTrack(path) {
			return fmt.Errorf("%s: %s", c.project.Display(path), cause)
		}
	}
	return nil
}

// onlySeemsToTrack reports whether git has nothing at a path in a folder that a sparse index does not list.
// Only git can tell. The repository may be nil.
func (r *repository) onlySeemsToTrack(path string) bool {
	return r.kindOfGapAt(path) == Sparse && !r.tracks(path) && git.HeadLacks(r.root, project.Below(r.root, path))
}

// lfsPointer starts the text that stands for a file of Git LFS until that is fetched.
const lfsPointer = "version https://git-lfs."

// GapAt returns why the checkout does not have what git tracks at a path, with the remedy, or "".
func (c *Checkout) GapAt(path string) string {
	if string(c.project.Peek(path, int64(len(lfsPointer)))) == lfsPointer {
		return "Git LFS has not fetched it; run git lfs pull"
	}
	return strings.TrimSuffix(gapMessages[c.repositoryOf(path).kindOfGapAt(path)], orExclude)
}

// MissingSkills returns the places in a folder of skills where git may track a skill that the checkout lacks.
func (c *Checkout) MissingSkills(catalog string) []Problem {
	r := c.repositoryOf(join(catalog, skillFileName))
	if r == nil {
		return nil
	}
	var missing []Problem
	for _, dir := range slices.Sorted(maps.Keys(r.gaps())) {
		for _, g := range r.gaps()[dir] {
			if g.isSkill && project.Within(catalog, dir) || g.mayHoldSkills && dir == catalog {
				problem := g.problem()
				problem.Path = c.project.Display(filepath.Join(dir, g.name))
				missing = append(missing, problem)
			}
		}
	}
	return missing
}

// Lacks reports whether git tracks something in a folder that is not checked out.
func (c *Checkout) Lacks(dir string) bool {
	r := c.repositoryOf(join(dir, skillFileName))
	if r == nil {
		return false
	}
	prefix := strings.TrimPrefix(project.Below(r.root, dir)+"/", "/")
	entries := r.index().entries
	for i, _ := r.index().search(prefix); i < len(entries) && strings.HasPrefix(entries[i].name, prefix); i++ {
		path := filepath.Join(r.root, entries[i].name)
		if info, err := c.project.Lstat(path); err != nil || info.IsDir() && !c.project.IsGitRoot(path) {
			return true
		}
	}
	return false
}

func (c *Checkout) repositoryOf(path string) *repository {
	if folder := c.inside(filepath.Dir(path)); folder.ignore != nil {
		return folder.ignore.repository
	}
	return nil
}

func (c *Checkout) inside(dir string) folderState {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.enter(dir)
}

func (c *Checkout) enter(dir string) folderState {
	if state, known := c.folders[dir]; known {
		return state
	}
	var state folderState
	parent := filepath.Dir(dir)
	if parent != dir && dir != c.project.Root && mayHaveRules(c.project, parent) {
		state = c.enter(parent)
		if next, skip := state.ignore.check(dir, true); skip {
			state.isIgnored = true
		} else {
			state.ignore = next
		}
	}
	entries, _ := c.project.ReadDir(dir) // A folder that cannot be listed has no rules.
	state.ignore = state.ignore.enter(c.project, dir, entries)
	if c.isPersonal && isRepository(c.project, dir, entries) { // The repository's own rules come later, and so prevail.
		state.ignore.rules = append(state.ignore.parse(dir, state.ignore.repository.globalExcludes()), state.ignore.rules...)
	}
	c.folders[dir] = state
	return state
}
