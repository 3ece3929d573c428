package triggerset

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/project"
)

// An Owner is the skill whose sets are wanted.
type Owner struct {
	// Name is the name in its frontmatter, and Dir its folder.
	Name, Dir string
	// EvalDir is its eval folder, such as .forge/skills/NAME/eval.
	EvalDir string
	// Alone is whether its catalog holds no other skill. A shared file that
	// names no skill can then only be for this one.
	Alone bool
}

// Names returns the names that a file may know the skill by.
func (o Owner) Names() []string { return []string{filepath.Base(o.Dir), o.Name} }

// Find returns the skill's sets: from its eval folder, from its own evals/, and
// from an evals/ in a folder above it. There, evals/NAME/, evals/NAME.*,
// evals/triggers/NAME.* and the skill's part of a shared file count.
//
// A file that is meant as a set and cannot be read adds to the error, which is
// made by [errors.Join]. The other sets are still returned.
func Find(p *project.Project, owner Owner) ([]*Set, error) {
	f := finder{project: p, owner: owner, seen: map[string]bool{}}
	dir := p.Abs(owner.Dir)
	if owner.EvalDir != "" {
		f.own(owner.EvalDir)
	}
	f.own(filepath.Join(dir, "evals"))
	for dir != p.Root && project.Within(p.Root, dir) {
		dir = filepath.Dir(dir)
		f.central(filepath.Join(dir, "evals"))
	}
	return f.sets, errors.Join(f.errs...)
}

type finder struct {
	project *project.Project
	owner   Owner
	seen    map[string]bool
	sets    []*Set
	errs    []error
}

func (f *finder) own(dir string) {
	for _, path := range f.list(dir) {
		set, err := f.read(path)
		if errors.Is(err, errUnlabelled) && !slices.Contains(usualNames, fold(stem(path))) {
			continue
		}
		f.add(path, set, err)
	}
}

func (f *finder) central(dir string) {
	names := f.owner.Names()
	for _, name := range names {
		if filepath.IsLocal(name) && name != "." {
			f.own(filepath.Join(dir, name))
		}
	}
	for _, path := range append(f.list(dir), f.list(filepath.Join(dir, "triggers"))...) {
		named := slices.Contains(names, stem(path))
		if !named && !suggestsTriggers(stem(path)) {
			continue
		}
		// A broken file that is shared may hold this skill's prompts, so it is reported.
		set, err := f.read(path)
		if errors.Is(err, errUnlabelled) || err != nil && !named && !f.owner.Alone && !f.mentionsOwner(path) {
			continue
		}
		if err != nil || named || slices.Contains(names, set.Skill) || set.Skill == "" && f.owner.Alone {
			f.add(path, set, err)
		}
	}
}

func (f *finder) mentionsOwner(path string) bool {
	file, err := f.project.ReadFile(path)
	return err != nil || slices.ContainsFunc(f.owner.Names(), func(name string) bool { return strings.Contains(file.Text, name) })
}

func (f *finder) read(path string) (*Set, error) {
	file, err := f.project.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(file, f.owner.Names()...)
}

// add keeps a set, or the error of a file whose name says that it is meant as
// one. Any other file may be anything, and has another reader.
func (f *finder) add(path string, set *Set, err error) {
	actual, _ := f.project.ResolveRead(path)
	if f.seen[path] || actual != "" && f.seen[actual] {
		return
	}
	f.seen[path], f.seen[actual] = true, true
	meant := suggestsTriggers(filepath.Base(path)) || filepath.Base(filepath.Dir(path)) == "triggers"
	if err != nil && meant {
		f.errs = append(f.errs, err)
	} else if err == nil && (meant || len(set.Prompts) > 0) {
		f.sets = append(f.sets, set)
	}
}

// list returns the paths of the data files directly in dir.
func (f *finder) list(dir string) []string {
	dir = f.project.Abs(dir)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	actual, err := f.project.ResolveRead(dir)
	var entries []fs.DirEntry
	if err == nil {
		entries, err = os.ReadDir(actual)
	}
	if err != nil {
		f.errs = append(f.errs, err)
	}
	var paths []string
	for _, entry := range entries {
		// Editors and spreadsheets leave lock files such as ~$triggers.csv.
		hidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$")
		// A history holds no prompts, and can be very long.
		hidden = hidden || strings.HasSuffix(entry.Name(), "-history.json")
		if !entry.IsDir() && !hidden && slices.Contains(extensions, strings.ToLower(filepath.Ext(entry.Name()))) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

var (
	extensions = []string{".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".csv", ".tsv"}
	// usualNames are the folded names of files that hold nothing but a trigger set.
	usualNames = []string{
		"triggers", "triggering", "triggereval", "triggerevals", "triggerqueries", "triggercases", "triggertests", "evalqueries",
	}
)

func suggestsTriggers(name string) bool {
	return slices.ContainsFunc([]string{"trigger", "queries", "prompts", "routing"}, func(word string) bool {
		return strings.Contains(strings.ToLower(name), word)
	})
}

// stem returns the name of a file without its extension, and without the
// ".prompts" or ".triggers" of NAME.prompts.csv.
func stem(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if kind := filepath.Ext(name); suggestsTriggers(kind) {
		return strings.TrimSuffix(name, kind)
	}
	return name
}
