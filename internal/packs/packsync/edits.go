package packsync

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// noteFetched remembers what the lock vouches for, before the plan changes it.
func (p *plan) noteFetched() {
	p.fetched = map[string]string{}
	for name, pack := range p.lock.Packs {
		for file, checksum := range pack.Files {
			p.fetched[p.copyPath(name, file)] = checksum
		}
	}
}

// checkNothingIsLost refuses a plan that replaces or removes a text that no repository has.
func (p *plan) checkNothingIsLost() error {
	names := slices.Concat(slices.Sorted(maps.Keys(p.files)), slices.Sorted(maps.Keys(p.obsolete)))
	for _, name := range names {
		if name == p.lockPath || name == p.configPath {
			continue
		}
		if err := p.checkCopy(name); err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
	}
	return nil
}

func (p *plan) checkCopy(name string) error {
	fetched, isLocked := p.fetched[name]
	if isLocked && p.restores {
		return nil
	}
	present, err := p.home.ReadFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case lockfile.Checksum(present) == fetched, present.Text == source.FromString(name, p.files[name]).Text:
		return nil
	case isLocked:
		return fmt.Errorf("%s was edited; move your edit to skillcheck.toml or to the pack's repository, "+
			"and then undo it with skillcheck pack update --locked", name)
	}
	return fmt.Errorf("%s is in the way, and is not in %s; move it or delete it", name, lockfile.FileName)
}
