// Package discover finds the skills under a path, or one skill by its name.
package discover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Skill is a folder with a SKILL.md.
type Skill struct {
	// Dir is the absolute path of the folder. It passes through a link only if
	// the folder was reached in no other way.
	Dir string
	// Path is the display path of its SKILL.md.
	Path string
	// FileName is "SKILL.md" in the letter case that it has on disk.
	FileName string
	// IsLink tells whether that file is itself a link.
	IsLink bool
	// IsRepository tells whether the folder is the root of a git repository.
	IsRepository bool
	// Places are all the absolute paths by which the folder was reached: Dir, then links.
	Places []string
	// Nested are the folders of the next skills below it, as sorted names within it.
	Nested []string
	// Catalog is the absolute path of the skills folder that it is seen with.
	Catalog string
	// Files are its files and those of the folders that it links to in the project,
	// without those of a nested skill and those that git ignores.
	Files *project.Tree

	repository *repository // nil outside one
}

// Find returns the skills under the paths, or under the working directory if
// there are none, sorted by Path. A path inside a skill selects that skill.
//
// It looks for none in .git, node_modules, what git ignores and the test fixtures
// of a skill, unless a path names them. It always skips the files and folders that
// excluded reports, which may be nil and is called concurrently.
func Find(ctx context.Context, p *project.Project, paths []string, excluded func(abs string) bool) ([]Skill, []Problem, error) {
	return Search{Excluded: excluded}.Find(ctx, p, paths)
}

// A Search is [Find] with further options. Its functions may be nil, and are called concurrently.
type Search struct {
	// Excluded reports the files and folders to skip.
	Excluded func(abs string) bool
	// Met is told of each folder that is searched, apart from the test fixtures of a skill.
	Met func(abs string, entries []fs.DirEntry)
}

// Find is the package's [Find].
func (s Search) Find(ctx context.Context, p *project.Project, paths []string) ([]Skill, []Problem, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	w := newWalker(p, s.Excluded)
	w.stop = ctx.Done()
	w.met = s.Met
	var folders, files []place
	for _, path := range paths {
		at, info, err := locate(p, path)
		g, gapPlace, isGap := w.gapAt(p.Abs(path))
		switch {
		case isGap:
			problem := g.problem()
			problem.AmongSkills, problem.Unchecked = true, true
			w.report(gapPlace, problem)
		case err != nil:
			return nil, nil, err
		case info.IsDir():
			folders = append(folders, at)
		default:
			files = append(files, at)
		}
	}

	var empty []place
	for _, at := range folders {
		if w.walk(at, everySkill) == 0 {
			empty = append(empty, at)
		}
	}
	for _, at := range files {
		if !w.excluded(at.path) {
			w.walkEnclosing(filepath.Dir(at.path), filepath.Base(at.path))
		}
	}
	for _, at := range empty {
		if !w.excluded(at.path) {
			w.walkEnclosing(at.path, "")
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	w.reportIndexes()
	return w.skills(), w.sortedProblems(), nil
}

// locate accepts a link that leads nowhere as a file, since it may be a SKILL.md.
func locate(p *project.Project, path string) (place, fs.FileInfo, error) {
	abs := p.Abs(path)
	info, err := p.Stat(abs)
	if err != nil && isSkillFile(filepath.Base(abs)) {
		info, err = p.Lstat(abs)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return place{}, nil, fmt.Errorf("%s: no such file or folder", path)
	}
	at := place{path: abs}
	if err == nil && info.IsDir() {
		at.real, err = p.RealPath(abs)
	}
	if err != nil {
		return place{}, nil, fmt.Errorf("%s: %w", path, project.Cause(err))
	}
	return at, info, nil
}

// walkEnclosing selects the nearest skill at or above dir, within its
// repository. The user named the file called named in dir.
func (w *walker) walkEnclosing(dir, named string) {
	for ; ; dir, named = filepath.Dir(dir), "" {
		entries, _ := w.project.ReadDir(dir) // What cannot be listed is not known to be a skill.
		if isSkillFile(named) || skillFile(w.project, dir, entries, false) != nil {
			if target, err := w.project.RealPath(dir); err == nil {
				w.walk(place{path: dir, real: target}, oneSkill)
			}
			return
		}
		if dir == filepath.Dir(dir) || isRepository(w.project, dir, entries) {
			return
		}
	}
}

func (w *walker) skills() []Skill {
	skills := make([]Skill, 0, len(w.found))
	for _, f := range w.found {
		slices.Sort(f.places)
		places := slices.Compact(f.places)
		if i := slices.Index(places, f.listing.Real); i > 0 {
			places = slices.Concat(places[i:i+1], places[:i], places[i+1:])
		}
		dir := places[0]
		skills = append(skills, Skill{
			Dir:          dir,
			Path:         w.project.Display(filepath.Join(dir, f.fileName)),
			FileName:     f.fileName,
			IsLink:       f.isLink,
			IsRepository: f.isRepository,
			Places:       places,
			Nested:       slices.Compact(slices.Sorted(slices.Values(f.nested))),
			Catalog:      catalogOf(dir, f.isRepository),
			Files:        w.project.WalkedTree(dir, f.listing),
			repository:   f.repository,
		})
	}
	slices.SortFunc(skills, func(a, b Skill) int { return cmp.Compare(a.Path, b.Path) })
	return skills
}
