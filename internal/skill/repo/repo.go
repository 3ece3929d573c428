package repo

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/glob"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Repo is the project as a whole. Its position is its root.
type Repo struct {
	source.Span
	// Name is the name of its root folder.
	Name string `expr:"name"`
	// Absolute is the absolute path of that folder, for a provider.
	Absolute string `expr:"absolute"`
	// Plugins are its plugins, sorted by folder.
	Plugins []*Plugin `expr:"plugins" lazy:"NeedPlugins"`
	Change

	tree     *project.Tree
	admit    func(*source.File) error
	checkout *discover.Checkout
	// gaps holds the cause for each display path that a rule has found to be left out.
	gaps sync.Map

	findPlugins sync.Once
	pluginsErr  error
}

// Open returns the repository whose files are those of a tree. past may be nil. admit
// returns an error for a file that must not be among the facts.
func Open(tree *project.Tree, past engine.Past, admit func(*source.File) error) *Repo {
	root := tree.Project().Display(tree.Real())
	return &Repo{
		Span: source.Top(root), Name: filepath.Base(tree.Real()), Absolute: tree.Project().OnDisk(tree.Real()),
		Change: Change{path: root, past: past}, tree: tree, admit: admit, checkout: discover.NewCheckout(tree.Project()),
	}
}

// NeedPlugins fills Plugins.
func (r *Repo) NeedPlugins() {
	r.findPlugins.Do(func() {
		var dirs []string
		dirs, r.pluginsErr = r.PluginDirs()
		for _, dir := range dirs {
			plugin, err := r.plugin(dir, r.Files(dir))
			if err != nil {
				r.pluginsErr = err
			}
			r.Plugins = append(r.Plugins, plugin)
		}
	})
	must(r.pluginsErr)
}

// Files returns the files from a folder on, which is named from the root.
func (r *Repo) Files(dir string) engine.Files { return &folder{tree: r.tree, dir: dir} }

// Subject returns the repository for the engine to check.
func (r *Repo) Subject() engine.Subject {
	return r.subject(repoScopeName, Facts{r}, r.Span, ".", r.Files("."))
}

// PluginSubject returns the plugin in a folder for the engine to check. files stand for [Repo.Files] of that folder.
func (r *Repo) PluginSubject(dir string, files engine.Files) (engine.Subject, error) {
	plugin, err := r.plugin(dir, files)
	if err != nil {
		return engine.Subject{}, err
	}
	return r.subject(pluginScopeName, PluginFacts{plugin, r}, plugin.Span, dir, files), nil
}

// FileSubject returns a file for the engine to check. files stand for [Repo.Files] of the root.
// The caller narrows it to the rules that match the file.
func (r *Repo) FileSubject(name string, files engine.Files) (engine.Subject, error) {
	// It is read apart, so that only the files which are being checked take memory.
	file, err := r.shelf(".", files).open(name, r.admitted(r.tree.Apart()))
	if err != nil {
		return engine.Subject{}, err
	}
	return r.subject(fileScopeName, FileFacts{file, &Part{}, r}, file.top(), ".", files), nil
}

// MissingSubject returns what stands for the file that a rule requires, when none matches.
func (r *Repo) MissingSubject(rule *engine.Rule) engine.Subject {
	at := r.Span
	if glob.IsLiteral(rule.Files[0]) {
		at = source.Top(r.Display(rule.Files[0]))
	}
	subject := r.subject(fileScopeName, FileFacts{&File{}, &Part{}, r}, at, ".", nil)
	subject.Missing = fmt.Sprintf("a file is required, and none matches %s", strings.Join(rule.Files, ", "))
	subject.Only = func(other *engine.Rule) bool { return other == rule }
	return subject
}

func (r *Repo) subject(scope string, facts any, at source.Span, dir string, files engine.Files) engine.Subject {
	nameOf := func(file string) string {
		return between(filepath.Join(r.tree.Real(), dir), r.tree.Project().Abs(file))
	}
	return engine.Subject{
		Scope: scope, Facts: facts, At: at, Files: files, Display: r.shelf(dir, files).display,
		Name: nameOf, NamesArePlaces: true, Past: r.past,
	}
}

func (r *Repo) shelf(dir string, files engine.Files) shelf {
	return shelf{files: files, display: func(name string) string { return r.Display(path.Join(dir, name)) }, past: r.past}
}

// Display returns the path that a finding has for a name from the root.
func (r *Repo) Display(name string) string {
	return r.tree.Project().Display(filepath.Join(r.tree.Real(), name))
}

// admitted returns a reader of some files that refuses those which must not be among the facts.
func (r *Repo) admitted(files engine.Files) reader {
	return func(name string) (*source.File, error) {
		file, err := files.Read(name)
		if file != nil {
			err = r.admit(file)
		}
		return file, err
	}
}

// must ends the evaluation of a rule if there is an error.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
