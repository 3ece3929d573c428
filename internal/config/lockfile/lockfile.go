// Package lockfile records where the copies of shared packs came from, and
// refuses a copy that is not as it was fetched.
package lockfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tomltree"
)

// The lock file and the folder of copies lie beside skillcheck.toml.
const (
	FileName  = "skillcheck.lock"
	CopiesDir = ".skillcheck/packs"
)

const version = 1

// A Lock is the content of a lock file.
type Lock struct {
	// Version is that of the format.
	Version int `toml:"version"`
	// Packs is keyed by the name of each copy's folder.
	Packs map[string]Pack `toml:"pack"`
}

// A Pack is a fetched pack together with those that it extends.
type Pack struct {
	// URL is the repository's address without credentials, or its path from the lock file.
	URL string `toml:"url"`
	// Path is the pack's file in that repository.
	Path string `toml:"path"`
	// Ref is what updates follow. Empty means the default branch.
	Ref string `toml:"ref,omitempty"`
	// Commit is the id of the commit that the copies are from.
	Commit string `toml:"commit"`
	// Files maps each path in the repository to its [Checksum].
	Files map[string]string `toml:"files"`
}

// A Reader reads the file at a path with forward slashes.
type Reader = func(path string) (*source.File, error)

// Checksum is taken of the canonical text, so that git's conversion of line ends is no edit.
func Checksum(file *source.File) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(file.Text)))
}

// CopyPath returns where a file of a locked pack lies, relative to the lock file.
func CopyPath(name, file string) string { return path.Join(CopiesDir, name, file) }

// Read returns the lock in a folder, which is empty if there is no file.
func Read(read Reader, dir string) (*Lock, error) {
	lock := &Lock{Packs: map[string]Pack{}}
	file, err := read(path.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return lock, nil
	}
	if err != nil {
		return nil, err
	}
	if _, err := tomltree.Parse(file); err != nil {
		return nil, err
	}
	if _, err := toml.Decode(file.Text, lock); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	if err := source.CheckVersion(file, lock.Version, version); err != nil {
		return nil, err
	}
	for name, pack := range lock.Packs {
		for _, copied := range append(slices.Collect(maps.Keys(pack.Files)), pack.Path) {
			if !fs.ValidPath(name+"/"+copied) || strings.ContainsAny(name, `/\`) || strings.Contains(copied, `\`) {
				return nil, fmt.Errorf("%s: the file %q of the pack %q would lie outside %s", file.Path, copied, name, CopiesDir)
			}
		}
	}
	return lock, nil
}

// Text returns the lock as it is stored.
func (l *Lock) Text() (string, error) {
	text := bytes.NewBufferString("# Written by skillcheck pack add and pack update. Commit it with " + CopiesDir + ".\n")
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	err := encoder.Encode(Lock{Version: version, Packs: l.Packs})
	return text.String(), err
}

// Verified returns a reader that refuses a file in a folder of copies unless the
// lock beside that folder vouches for it.
func Verified(read Reader) Reader {
	return func(name string) (*source.File, error) {
		dir, inside, isCopy := strings.Cut("./"+name, "/"+CopiesDir+"/")
		if !isCopy {
			return read(name)
		}
		lock, err := Read(read, strings.TrimPrefix(dir, "./"))
		if err != nil {
			return nil, err
		}
		packName, file, _ := strings.Cut(inside, "/")
		want := lock.Packs[packName].Files[file]
		if want == "" {
			return nil, fmt.Errorf("%s is not in %s; restore the lock file, or run skillcheck pack add again", name, FileName)
		}
		const advice = "restore it with git, or with skillcheck pack update --locked"
		copied, err := read(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("%s is missing; %s", name, advice)
		case err == nil && Checksum(copied) != want:
			return nil, fmt.Errorf("%s was edited: its checksum is not the one in %s; %s", name, FileName, advice)
		}
		return copied, err
	}
}
