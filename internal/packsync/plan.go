package packsync

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lockfile"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/internal/tomltree"
)

// A plan is the files beside skillcheck.toml as they are going to be.
type plan struct {
	cfg  *config.Config
	home *project.Project
	dir  string // display path
	lock *lockfile.Lock
	// files and obsolete are keyed by display path.
	files    map[string]string
	obsolete map[string]bool
}

func newPlan(cfg *config.Config) (*plan, error) {
	home, dir, err := cfg.Home(".")
	if err != nil {
		return nil, err
	}
	p := &plan{cfg: cfg, home: home, dir: home.Display(dir), files: map[string]string{}, obsolete: map[string]bool{}}
	p.lock, err = lockfile.Read(home.ReadFile, p.dir)
	return p, err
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
		p.files[p.copyPath(name, file)] = content.Text
		delete(p.obsolete, p.copyPath(name, file))
	}
	p.lock.Packs[name] = f.Pack
	p.files[path.Join(p.dir, lockfile.FileName)], err = p.lock.Text()
	return err
}

// extend plans that skillcheck.toml extends a file, in place of any other in
// the same copy. The rest of its text stays.
func (p *plan) extend(name, file string) error {
	target, entry := path.Join(p.dir, config.FileName), strconv.Quote(lockfile.CopyPath(name, file))
	current, err := p.home.ReadFile(target)
	if errors.Is(err, fs.ErrNotExist) {
		current = source.FromString(target, "")
	} else if err != nil {
		return err
	}
	root, err := tomltree.Parse(current)
	if err != nil {
		return err
	}
	// Without an extends key the default pack applied, so it has to stay.
	start, end := 0, 0
	insert := "extends = [" + strconv.Quote(config.DefaultPack) + ", " + entry + "]\n"
	if extends := root.Get("extends"); extends != nil {
		start, _ = extends.At().Offsets()
		start, end, insert = start+1, start+1, entry
		for _, item := range extends.Children {
			start, end = item.At().Offsets()
			if text, _ := item.Value.(string); strings.HasPrefix(path.Clean(text), lockfile.CopyPath(name, "")+"/") {
				insert = entry
				break
			}
			start, insert = end, ", "+entry
		}
	} else if strings.HasPrefix(current.Text, "#:schema") {
		start = current.Offset(2, 1)
		end = start
	}
	text := current.WithLineEnds(current.Text[:start] + insert + current.Text[end:])
	p.files[target], err = source.Encode(text, current.Encoding)
	return err
}

// load returns the policy of a pack, or of skillcheck.toml, as the files are going to be.
func (p *plan) load(file string) (*engine.Policy, error) { return p.cfg.Trial(file, p.files) }

// write stores the plan. The lock and then the configuration come last, so that
// a run that is cut short leaves nothing in use that the lock does not vouch for.
func (p *plan) write() error {
	names := slices.Sorted(maps.Keys(p.files))
	for _, last := range []string{lockfile.FileName, config.FileName} {
		if i := slices.Index(names, path.Join(p.dir, last)); i >= 0 {
			names = append(slices.Delete(names, i, i+1), path.Join(p.dir, last))
		}
	}
	for _, name := range names {
		if err := p.home.WriteFile(name, []byte(p.files[name])); err != nil {
			return err
		}
	}
	for name := range p.obsolete {
		dir, err := p.home.Resolve(path.Dir(name))
		if err == nil {
			err = os.Remove(dir + "/" + path.Base(name))
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
