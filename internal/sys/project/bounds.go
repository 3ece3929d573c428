package project

import (
	"path/filepath"
	"strings"
	"sync"
)

// bounds are the folders and files that a project may use.
type bounds struct {
	mu    sync.RWMutex
	roots map[string]access // by real path
}

type access int

const (
	none access = iota
	readOnly
	readWrite
)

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

// Holds reports whether a path leads to a place that the project may read.
func (p *Project) Holds(path string) bool {
	_, err := p.ResolveRead(path)
	return err == nil
}

func (p *Project) resolve(path string, need access) (string, error) {
	abs := p.Abs(path)
	target, err := endOf(p.files, abs)
	if err == nil {
		err = p.bounds.permit(target, need)
	}
	if err != nil {
		return "", newError(p.Display(abs), err)
	}
	return target, nil
}

// permit refuses a .git folder too: it holds credentials, and hooks that run.
func (b *bounds) permit(target string, need access) error {
	b.mu.RLock()
	defer b.mu.RUnlock()
	refusal := ErrOutside
	for dir := range Upward(target) {
		have := b.roots[dir]
		if have >= need {
			return nil
		}
		if have != none {
			refusal = ErrReadOnly
		}
		if strings.EqualFold(filepath.Base(dir), ".git") {
			break
		}
	}
	return refusal
}

// admit lets a real folder be read.
func (b *bounds) admit(dir string) {
	if b.permit(dir, readOnly) == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.roots[dir] = readOnly
}
