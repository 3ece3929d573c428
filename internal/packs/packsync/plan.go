package packsync

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A plan is the files beside skillcheck.toml as they are going to be.
type plan struct {
	cfg  *config.Config
	home *project.Project
	// dir, configPath and lockPath are display paths.
	dir, configPath, lockPath string
	lock                      *lockfile.Lock
	// files, obsolete and seen are keyed by display path. Seen holds the bytes of what was read.
	files, seen map[string]string
	obsolete    map[string]bool
	// fetched holds the checksum that each copy had in the lock at the start, by display path.
	fetched map[string]string
	// restores is set if the user asked to undo the edits of the copies.
	restores bool
}

// carryOut has decide make a plan, and stores it unless this is a dry run. It holds the lock of
// the lock file meanwhile, so that runs side by side build on each other's work.
func carryOut(ctx context.Context, cfg *config.Config, dryRun bool, decide func(*plan) ([]result.PackChange, error),
) (*result.PackSync, error) {
	p, err := newPlan(cfg)
	if err != nil {
		return nil, err
	}
	sync := &result.PackSync{Version: result.Version, DryRun: dryRun}
	work := func() (_ []project.Change, err error) {
		readLock := func(string) (*source.File, error) { return p.read(p.lockPath) }
		p.lock, err = lockfile.Read(readLock, p.dir)
		if err != nil {
			return nil, err
		}
		p.noteFetched()
		sync.Packs, err = decide(p)
		if err != nil {
			return nil, err
		}
		if err := p.checkNothingIsLost(); err != nil {
			return nil, err
		}
		if err := p.checkLoads(ctx); err != nil {
			return nil, fmt.Errorf("nothing was changed, because the configuration would not load: %w", err)
		}
		return p.changes(), nil
	}
	if dryRun {
		_, err = work()
		return sync, err
	}
	return sync, p.home.Update(ctx, p.lockPath, work)
}

func newPlan(cfg *config.Config) (*plan, error) {
	home, file, err := cfg.Home(".")
	if err != nil {
		return nil, err
	}
	p := &plan{
		cfg: cfg, home: home, dir: home.Display(filepath.Dir(file)), configPath: home.Display(file),
		files: map[string]string{}, seen: map[string]string{}, obsolete: map[string]bool{},
	}
	p.lockPath, err = home.AnyCase(path.Join(p.dir, lockfile.FileName))
	return p, err
}

// read returns a file that is going to be replaced.
func (p *plan) read(name string) (*source.File, error) {
	file, err := p.home.ReadFile(name)
	if err == nil {
		p.seen[name] = file.Raw
	}
	return file, err
}

func (p *plan) copyPath(name, file string) string {
	return path.Join(p.dir, lockfile.CopyPath(name, file))
}

// put plans a copy of a fetched pack in the folder with that name.
func (p *plan) put(name string, f *fetched) (err error) {
	for file := range p.lock.Packs[name].Files {
		p.obsolete[p.copyPath(name, file)] = true
	}
	for file, content := range f.files {
		p.files[p.copyPath(name, file)] = content.Raw
		delete(p.obsolete, p.copyPath(name, file))
	}
	p.lock.Packs[name] = f.Pack
	p.files[p.lockPath], err = p.lock.Text()
	return err
}

// load returns the policy of a pack, or of skillcheck.toml, as the files are going to be.
func (p *plan) load(file string) (*engine.Policy, error) { return p.cfg.Trial(file, p.files) }

// checkLoads reports the configuration if it would not load, and else a nested one that the plan would break.
func (p *plan) checkLoads(ctx context.Context) error {
	if _, err := p.load(p.configPath); err != nil {
		return err
	}
	_, _, _ = p.cfg.Find(ctx, []string{p.dir}) // What cannot be searched is for lint to report.
	for _, dir := range p.cfg.Met() {
		nested := p.home.Display(filepath.Join(dir, config.FileName))
		if nested == p.configPath {
			continue
		}
		if _, err := p.load(nested); err != nil {
			if _, before := p.cfg.Trial(nested, nil); before == nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// changes lists what stores the plan. The lock and then the configuration follow the copies,
// so that a run that is cut short leaves nothing in use that the lock does not vouch for.
func (p *plan) changes() []project.Change {
	var changes []project.Change
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if name != p.lockPath && name != p.configPath {
			changes = append(changes, project.Overwrite(name, []byte(p.files[name])))
		}
	}
	for _, name := range []string{p.lockPath, p.configPath} {
		content, planned := p.files[name]
		if was, exists := p.seen[name]; planned && exists {
			changes = append(changes, project.Replace(name, was, []byte(content)))
		} else if planned {
			changes = append(changes, project.Create(name, []byte(content)))
		}
	}
	for name := range p.obsolete {
		changes = append(changes, project.Remove(name))
	}
	return changes
}
