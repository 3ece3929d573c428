package repo

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/parts"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Plugin is a folder with the manifest of a plugin or an extension, or one that a marketplace
// lists. Its position is the start of its manifest, or else its folder.
type Plugin struct {
	source.Span
	// Name is the name in its manifest, or else that of its folder.
	Name string `expr:"name"`
	// Folder is the name of its folder.
	Folder string `expr:"folder"`
	// Dir is the path of that folder from the repository's root, such as "plugins/office" or ".".
	Dir string `expr:"dir"`
	// ToRoot is the way from that folder to the root, such as "../..".
	ToRoot string `expr:"toRoot"`
	// Absolute is the absolute path of that folder, for a provider.
	Absolute string `expr:"absolute"`
	// Manifest is the first of Manifests. If there is none, it is not present, and has no fields.
	Manifest *File `expr:"manifest"`
	// Manifests are its manifests for Claude Code, Codex, Gemini CLI and Qwen Code, in that order, and
	// then any other `.NAME-plugin/plugin.json`.
	Manifests []*File `expr:"manifests"`
	Change
}

// Where a marketplace lies, and where any host may keep a manifest.
const (
	marketplaceName = ".claude-plugin/marketplace.json"
	anyManifest     = ".*-plugin/plugin.json"
)

// PluginDirs returns the sorted folders of the plugins, from the root. With an error, it returns those that it could find.
func (r *Repo) PluginDirs() ([]string, error) {
	dirs := map[string]bool{}
	manifests := append(skill.ManifestNames(), anyManifest)
	var errs []error
	for _, name := range r.tree.Entries() {
		if path.Ext(name) != ".json" {
			continue
		}
		for _, manifest := range manifests {
			if dir, ok := holder(name, manifest); ok {
				dirs[dir] = true
			}
		}
		if dir, ok := holder(name, marketplaceName); ok {
			errs = append(errs, r.addListed(dirs, dir))
		}
	}
	return slices.Sorted(maps.Keys(dirs)), errors.Join(errs...)
}

// holder returns the folder from which a name matches a pattern.
func holder(name, pattern string) (dir string, ok bool) {
	dir = path.Dir(name)
	for range strings.Count(pattern, "/") {
		dir = path.Dir(dir)
	}
	ok, _ = path.Match(pattern, between(dir, name)) // The patterns are constant.
	return dir, ok
}

// addListed adds the folders that the marketplace of a folder names. Such a plugin needs no manifest.
func (r *Repo) addListed(dirs map[string]bool, dir string) error {
	marketplace, err := r.shelf(".", r.tree).open(path.Join(dir, marketplaceName), r.admitted(r.tree))
	if err != nil {
		return err
	}
	root, err := marketplace.parsed()
	if err != nil {
		return err
	}
	for _, entry := range parts.Entries(root) {
		if listed := path.Join(dir, entry.Dir); r.tree.HasFolder(listed) {
			dirs[r.withoutLinks(listed)] = true
		}
	}
	return nil
}

// withoutLinks returns the name that a folder has in the repository when no link leads the way, if it has one.
func (r *Repo) withoutLinks(dir string) string {
	target, err := r.tree.Project().RealPath(filepath.Join(r.tree.Real(), dir))
	if err != nil || !project.Within(r.tree.Real(), target) {
		return dir
	}
	return between(r.tree.Real(), target)
}

func (r *Repo) plugin(dir string, files engine.Files) (*Plugin, error) {
	at := r.shelf(dir, files)
	absolute := filepath.Join(r.tree.Real(), dir)
	p := &Plugin{
		Span: source.Top(at.display(".")), Name: filepath.Base(absolute), Folder: filepath.Base(absolute),
		Dir: dir, ToRoot: between(dir, "."), Absolute: r.tree.Project().OnDisk(absolute),
		Change: Change{path: at.display("."), past: r.past},
	}
	names := skill.ManifestNames()
	others, err := files.Glob(anyManifest)
	if err != nil {
		return nil, err
	}
	others = slices.DeleteFunc(others, func(name string) bool { return slices.Contains(names, name) })
	for _, name := range append(names, others...) {
		manifest, err := at.open(name, r.admitted(files))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		p.Manifests = append(p.Manifests, manifest)
	}
	if len(p.Manifests) == 0 {
		p.Manifest = at.absent(names[0])
		return p, nil
	}
	p.Manifest = p.Manifests[0]
	p.Span = p.Manifest.top()
	root, err := p.Manifest.parsed()
	if err == nil && root.Fields["name"] != nil { // A rule that reads the manifest meets the mistake.
		p.Name = root.Fields["name"].Text
	}
	return p, nil
}
