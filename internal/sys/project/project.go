// Package project confines reads and writes to the folders that the user
// pointed at, so that a stranger's repository cannot lead them elsewhere.
package project

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A Project is the git root, else the working directory, together with the
// paths that the user named. It is safe for concurrent use.
type Project struct {
	// Dir is the working directory: absolute, and free of links.
	Dir string
	// Root is the git root at or above Dir, else Dir.
	Root string

	mu    sync.RWMutex
	roots map[string]access // by real path

	guessed sync.Map // notices by display path
}

type access int

const (
	none access = iota
	readOnly
	readWrite
)

// Open returns the project around cwd, which is "" for the current directory.
// The named paths, which need not exist, become part of it. One that leaves
// Root through a link is read-only, since the repository chose where it leads.
func Open(cwd string, named ...string) (*Project, error) {
	dir, err := filepath.Abs(cwd)
	if err == nil {
		dir, err = endOf(dir)
	}
	if err != nil {
		return nil, newError(cwd, err)
	}
	if info, err := os.Stat(dir); err != nil {
		return nil, newError(cwd, err)
	} else if !info.IsDir() {
		return nil, newError(cwd, errNotFolder)
	}

	p := &Project{Dir: dir, Root: dir}
	if root := GitRoot(dir); root != "" {
		p.Root = root
	}
	p.roots = map[string]access{p.Root: readWrite}
	for _, path := range named {
		abs := p.Abs(path)
		target, err := endOf(abs)
		switch {
		case err != nil: // Whoever uses the path reports this.
		case Within(p.Root, target):
		case Within(p.Root, abs):
			p.roots[target] = max(p.roots[target], readOnly)
		default:
			p.roots[target] = readWrite
		}
	}
	return p, nil
}

// Within reports whether path is dir or lies below it. Both must be clean and
// absolute; links are not followed.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// Abs returns path as a clean absolute path. A relative one starts at Dir.
func (p *Project) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.Dir, path)
}

// Display returns an absolute path as it is reported: relative to Dir, with slashes.
func (p *Project) Display(abs string) string {
	if rest, ok := strings.CutPrefix(abs, p.Dir); ok && len(rest) > 1 && os.IsPathSeparator(rest[0]) {
		return filepath.ToSlash(filepath.Clean(rest[1:]))
	}
	if rel, err := filepath.Rel(p.Dir, abs); err == nil {
		return filepath.ToSlash(rel)
	}
	return filepath.ToSlash(abs)
}

// Resolve returns the absolute path, free of links, that path leads to, if the
// project may be changed there. The path need not exist.
func (p *Project) Resolve(path string) (string, error) {
	return p.resolve(path, readWrite)
}

// ResolveRead is [Project.Resolve] for a path that will only be read. It also
// accepts what lies in a linked skill folder.
func (p *Project) ResolveRead(path string) (string, error) {
	return p.resolve(path, readOnly)
}

func (p *Project) resolve(path string, need access) (string, error) {
	abs := p.Abs(path)
	target, err := endOf(abs)
	if err == nil {
		err = p.permit(target, need)
	}
	if err != nil {
		return "", newError(p.Display(abs), err)
	}
	return target, nil
}

// permit refuses a .git folder too: it holds credentials, and hooks that run.
func (p *Project) permit(target string, need access) error {
	p.mu.RLock()
	defer p.mu.RUnlock()
	refusal := ErrOutside
	for dir := target; ; dir = filepath.Dir(dir) {
		if have := p.roots[dir]; have >= need {
			return nil
		} else if have != none {
			refusal = ErrReadOnly
		}
		if dir == filepath.Dir(dir) || strings.EqualFold(filepath.Base(dir), ".git") {
			return refusal
		}
	}
}
