package cases

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// EvalsFolder is the folder of a skill or a plugin that holds the cases of other tools.
const EvalsFolder = "evals"

// A Plugin is a folder as `claude plugin eval` sees it. It need have no manifest, since a
// skill's own folder serves as a plugin too. Its paths are absolute.
type Plugin struct {
	// Dir is its folder.
	Dir string
	// EvalDir is the folder of its cases, which may not exist.
	EvalDir string

	project *project.Project
	// manifest is an empty object if there is none, or if err says why it cannot be read.
	manifest *datafile.Node
	err      error
}

// OpenPlugin reads the manifest in dir, if there is one. A mistake in it shows in the plugin's cases.
func OpenPlugin(p *project.Project, dir string) *Plugin {
	pl := &Plugin{Dir: p.Abs(dir), project: p, manifest: datafile.Empty()}
	pl.err = pl.readManifest()
	evals, _ := pl.manifest.Get("experimental").Get("evals").Text() // The CLI too passes over a value that it cannot use.
	if !filepath.IsLocal(evals) || filepath.Clean(evals) == "." {
		evals = EvalsFolder
	}
	pl.EvalDir = filepath.Join(pl.Dir, evals)
	return pl
}

// manifestPaths returns the places at which the manifest is looked for, in order.
func (pl *Plugin) manifestPaths() []string {
	return []string{filepath.Join(pl.Dir, ".claude-plugin", "plugin.json"), filepath.Join(pl.Dir, "plugin.json")}
}

func (pl *Plugin) readManifest() error {
	paths := pl.manifestPaths()
	i := slices.IndexFunc(paths, pl.project.Exists)
	if i < 0 {
		return nil
	}
	file, err := pl.project.ReadFile(paths[i])
	if err != nil {
		return err
	}
	manifest, err := datafile.Parse(file)
	if err != nil {
		return err
	}
	pl.manifest = manifest
	return nil
}

// Name returns the name in its manifest, or else that of its folder.
func (pl *Plugin) Name() string {
	name, _ := pl.manifest.Get("name").Text()
	return cmp.Or(name, filepath.Base(pl.Dir))
}

// IsSkill reports whether its folder is itself a skill, which then owns its cases.
func (pl *Plugin) IsSkill() bool { return pl.holdsSkill(pl.Dir) }

// Skills returns the folders of its skills.
func (pl *Plugin) Skills() []string {
	var skills []string
	if pl.IsSkill() {
		skills = append(skills, pl.Dir)
	}
	for _, place := range pl.placesOf("skills") {
		candidates := []string{place}
		if !pl.holdsSkill(place) {
			candidates = pl.entriesOf(place)
		}
		for _, dir := range candidates {
			if pl.holdsSkill(dir) && !slices.Contains(skills, dir) {
				skills = append(skills, dir)
			}
		}
	}
	return skills
}

// placesOf returns the usual folder for a kind of part, and the paths that the manifest adds to it.
func (pl *Plugin) placesOf(kind string) []string {
	places := []string{filepath.Join(pl.Dir, kind)}
	added, _ := pl.manifest.Get(kind).Texts() // Parts that are declared in the manifest itself have no path.
	for _, name := range added {
		if filepath.IsLocal(name) {
			places = append(places, filepath.Join(pl.Dir, name))
		}
	}
	return places
}

// otherParts returns the names of its agents, commands and workflows, which a run is not given.
// A part that shares its name with a skill is left out, since the skill answers to that name.
func (pl *Plugin) otherParts() []string {
	var names []string
	for _, place := range slices.Concat(pl.placesOf("agents"), pl.placesOf("commands"), pl.placesOf("workflows")) {
		for _, file := range append(pl.entriesOf(place), place) {
			if extension := filepath.Ext(file); extension != "" {
				names = append(names, strings.TrimSuffix(filepath.Base(file), extension))
			}
		}
	}
	for _, dir := range pl.Skills() {
		names = slices.DeleteFunc(names, func(name string) bool { return name == filepath.Base(dir) })
	}
	return names
}

// has reports whether it has any part of a kind, such as hooks.
func (pl *Plugin) has(kind string) bool {
	return pl.manifest.Get(kind).Exists() || pl.project.Exists(filepath.Join(pl.Dir, kind))
}

func (pl *Plugin) holdsSkill(dir string) bool {
	return pl.project.Exists(filepath.Join(dir, "SKILL.md"))
}

// entriesOf returns the paths of a folder's entries that are not hidden. It returns none for any other path.
func (pl *Plugin) entriesOf(dir string) []string {
	if !pl.project.IsFolder(dir) {
		return nil
	}
	entries, _ := pl.project.ReadDir(dir) // Where their absence would pass a case, the caller checks that it can be listed.
	var paths []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
