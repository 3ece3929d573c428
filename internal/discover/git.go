package discover

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/project"
)

// A repository is read without running git, which may be missing and which
// obeys the repository's own configuration.
type repository struct {
	root      string
	commonDir string // what its worktrees share
	tracked   func() []string
}

// Repositories tells which repository a path belongs to, and reads each index at most
// once. It is not safe for concurrent use.
type Repositories struct {
	project *project.Project
	opened  map[string]*repository // by root
}

// NewRepositories returns the repositories in and around a project.
func NewRepositories(p *project.Project) *Repositories {
	return &Repositories{project: p, opened: map[string]*repository{}}
}

// RootOf returns the root of a path's repository, or "". Within the project, a
// submodule belongs to the repository that holds it.
func (r *Repositories) RootOf(path string) string {
	root := project.GitRoot(r.project.Abs(path))
	if root == r.project.Root || !project.Within(r.project.Root, root) {
		return root
	}
	outer := project.GitRoot(filepath.Dir(root))
	if outer == "" {
		return root
	} else if r.opened[outer] == nil {
		r.opened[outer] = openRepository(outer)
	}
	if r.opened[outer].tracks(root) {
		return r.RootOf(outer)
	}
	return root
}

// isRepository is [project.IsGitRoot] for a folder that has been listed.
func isRepository(dir string, entries []fs.DirEntry) bool {
	return entryNamed(entries, ".git") != nil && project.IsGitRoot(dir)
}

func openRepository(root string) *repository {
	gitDir := pointedAt(join(root, ".git"), "gitdir:", join(root, ".git"))
	r := &repository{root: root, commonDir: pointedAt(filepath.Join(gitDir, "commondir"), "", gitDir)}
	r.tracked = sync.OnceValue(func() []string { return r.readIndex(gitDir) })
	return r
}

// pointedAt returns the path that a file holds after prefix, or else fallback.
func pointedAt(file, prefix, fallback string) string {
	const longestPath = 4096
	path, ok := strings.CutPrefix(string(readRegular(file, longestPath)), prefix)
	if path = strings.TrimSpace(path); !ok || path == "" {
		return fallback
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

func (r *repository) excludes() []byte {
	return readRegular(filepath.Join(r.commonDir, "info", "exclude"), project.MaxFileSize)
}

// tracks reports whether path, or anything below it, is in the index.
func (r *repository) tracks(path string) bool {
	names, name := r.tracked(), relative(r.root, path)
	if _, ok := slices.BinarySearch(names, name); ok {
		return true
	}
	i, _ := slices.BinarySearch(names, name+"/")
	return i < len(names) && strings.HasPrefix(names[i], name+"/")
}

func (r *repository) readIndex(gitDir string) []string {
	const largestIndex = 256 << 20
	hashSize := 20
	config := readRegular(filepath.Join(r.commonDir, "config"), project.MaxFileSize)
	if bytes.Contains(bytes.ToLower(config), []byte("objectformat = sha256")) {
		hashSize = 32
	}
	var names []string
	entries, _ := os.ReadDir(gitDir) // Without an index nothing is tracked.
	for _, entry := range entries {
		// A split index keeps most of its entries in a shared file.
		if entry.Name() == "index" || strings.HasPrefix(entry.Name(), "sharedindex.") {
			names = append(names, parseIndex(readRegular(filepath.Join(gitDir, entry.Name()), largestIndex), hashSize)...)
		}
	}
	slices.Sort(names)
	return names
}

// parseIndex returns the paths in a git index of version 2, 3 or 4, as far as
// it is sound. See https://git-scm.com/docs/index-format.
func parseIndex(data []byte, hashSize int) []string {
	const headerSize, statSize, extendedFlag, longestPath = 12, 40, 0x40, 4096
	if len(data) < headerSize || string(data[:4]) != "DIRC" {
		return nil
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	data = data[headerSize:]

	var names []string
	previous := ""
	for range count {
		at := statSize + hashSize + 2
		if at < len(data) && data[at-2]&extendedFlag != 0 {
			at += 2
		}
		if at >= len(data) {
			break
		}
		shared := ""
		if version == 4 {
			dropped, size := offsetVarint(data[at:])
			if size == 0 || dropped > len(previous) {
				break
			}
			shared, at = previous[:len(previous)-dropped], at+size
		}
		length := bytes.IndexByte(data[at:], 0)
		if length < 0 || len(shared)+length > longestPath {
			break
		}
		previous = shared + string(data[at:at+length])
		names = append(names, previous)
		if at += length + 1; version != 4 {
			at = (at + 7) &^ 7
		}
		data = data[min(at, len(data)):]
	}
	return names
}

// offsetVarint decodes a small number in git's encoding. The size is 0 if there is none.
func offsetVarint(data []byte) (value, size int) {
	for i, b := range data[:min(len(data), 3)] {
		if value = value<<7 | int(b&0x7F); b < 0x80 {
			return value, i + 1
		}
		value++
	}
	return 0, 0
}
