package runner

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/agent/parts"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A wholePlugin is a plugin as a trial installs it.
type wholePlugin struct {
	launch.Plugin
	source *cases.Plugin
	// inputs has the plugin's Files, by their labels.
	inputs map[string]input
	// listed holds the labels of its agents and commands, which a host shows its model unasked.
	listed []string
}

// pluginsAround returns the plugins that a case tests, or that one of its skills is part of.
func (s *session) pluginsAround(e *entry) []*cases.Plugin {
	var all []*cases.Plugin
	add := func(pl *cases.Plugin) {
		if s.plugins[pl.Dir] == nil {
			s.plugins[pl.Dir] = pl // It keeps the list of its files.
		}
		if !slices.Contains(all, s.plugins[pl.Dir]) {
			all = append(all, s.plugins[pl.Dir])
		}
	}
	for _, dir := range e.PluginDirs {
		pl := cases.OpenPlugin(s.cfg.Project, dir)
		if !pl.IsSkill() || !pl.NeedsManifest() {
			add(pl)
		}
	}
	skills, _ := s.skillsOf(e) // Planning reports one that is missing.
	for _, found := range skills {
		if slices.ContainsFunc(all, func(pl *cases.Plugin) bool { return s.placeIn(pl, found.Dir) != "" }) {
			continue
		}
		for _, place := range found.Places {
			if pl := cases.PluginAbove(s.cfg.Project, place); pl != nil {
				add(pl)
				break
			}
		}
	}
	return all
}

// placeIn returns the folder as which a plugin has a skill, or "".
func (s *session) placeIn(pl *cases.Plugin, skill string) string {
	if slices.Contains(pl.OwnSkills(), skill) {
		return skill
	}
	for _, place := range pl.OwnSkills() {
		if sameFile(s.cfg.Project, place, skill) {
			return place
		}
	}
	return ""
}

// isFolderName matches the names of plugins that every system accepts for a folder.
var isFolderName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.@+-]*$`).MatchString

// whole lists what a case's agent is given of a plugin.
func (s *session) whole(e *entry, pl *cases.Plugin) (*wholePlugin, error) {
	w := &wholePlugin{Plugin: describe(pl), source: pl, inputs: map[string]input{}}
	var places []string
	for _, dir := range e.job.Skills {
		if place := s.placeIn(pl, dir); place != "" {
			places = append(places, place)
			w.Skills[filepath.Base(dir)] = nameIn(pl, place)
		}
	}
	for _, name := range pl.PartsOf(parts.Agent, parts.Command) {
		w.listed = append(w.listed, w.labelOf(name))
	}
	reach, err := pl.Reach(places)
	if err != nil {
		return nil, fmt.Errorf("the plugin %s cannot be copied: %w", w.Name, err)
	}
	for _, name := range pl.Files() {
		file := filepath.Join(pl.Dir, name)
		if w.skillWith(name) != "" || s.isOfCases(e, pl, file) || e.job.Withheld(file) {
			continue
		}
		in, err := s.pluginInput(w, name)
		if err != nil {
			return nil, err
		}
		in.incidental = !reach[name] || s.cfg.Checkout.Ignores(file)
		w.inputs[label(in.Input)] = in
		w.Files = append(w.Files, in.Input)
	}
	return w, nil
}

// describe returns a plugin without its skills and files.
func describe(pl *cases.Plugin) launch.Plugin {
	plugin := launch.Plugin{
		Name: pl.Name(), Skills: map[string]string{},
		Manifests: pl.Manifests(), ServerFiles: pl.PartsOf(parts.MCP), HasPrograms: len(pl.Programs()) > 0,
	}
	if pl.NeedsManifest() {
		plugin.MissingManifest = cases.ClaudeManifest
	}
	return plugin
}

// nameIn returns the name in a plugin of a path that lies in it.
func nameIn(pl *cases.Plugin, place string) string {
	name, _ := filepath.Rel(pl.Dir, place)
	return filepath.ToSlash(name)
}

// skillWith returns the folder's name of the case's skill that holds a file of the plugin, or "".
func (w *wholePlugin) skillWith(name string) string {
	for skill, place := range w.Skills {
		if place == "." || strings.HasPrefix(name, place+"/") {
			return skill
		}
	}
	return ""
}

func (w *wholePlugin) labelOf(name string) string {
	if skill := w.skillWith(name); skill != "" {
		return label(launch.Input{Skill: skill, Path: strings.TrimPrefix(name, w.Skills[skill]+"/")})
	}
	return label(launch.Input{Plugin: w.Name, Path: name})
}

// isOfCases reports a file of a plugin that belongs to a suite's cases, although its place does not show that.
func (s *session) isOfCases(e *entry, pl *cases.Plugin, file string) bool {
	p, st := s.cfg.Project, e.suite
	isCase := cases.IsYAML(file) && slices.ContainsFunc(st.all, func(c *cases.Case) bool { return p.Abs(c.Path) == file })
	isOwnFolder := !project.Within(p.Abs(st.dir), pl.Dir)
	return isCase || isOwnFolder && project.Within(p.Abs(st.dir), file) || st.set.IsEvalFile(file, st.all)
}

func (s *session) pluginInput(w *wholePlugin, name string) (input, error) {
	p := s.cfg.Project
	in := input{Input: launch.Input{Plugin: w.Name, Path: name, Source: filepath.Join(w.source.Dir, name)}}
	info, err := p.Stat(in.Source)
	if err != nil {
		return in, err
	}
	in.Executable, in.hasCRLFShebang = info.Mode()&0o100 != 0, s.hasCRLFShebang(in.Source)
	if slices.Contains(w.Manifests, name) {
		content, err := p.ReadAll(in.Source)
		in.digest = manifestDigest(content)
		return in, err
	}
	in.digest, err = s.digest(in.Source)
	return in, err
}

// manifestDigest leaves out the version, since a release would otherwise make every recording stale.
func manifestDigest(content []byte) string {
	var manifest map[string]any
	if json.Unmarshal(content, &manifest) == nil {
		delete(manifest, "version")
		content, _ = json.Marshal(manifest) // It was JSON.
	}
	return recording.Digest(content)
}

// counted returns the plugin's inputs as they count after a run. If its model saw one of the
// plugin's other skills, all files of that are no longer incidental.
func (w *wholePlugin) counted(seen []string, isIgnored func(file string) bool) map[string]input {
	inputs := maps.Clone(w.inputs)
	for _, skill := range seen {
		if _, isOwn := inputs[skill]; !isOwn || path.Base(skill) != "SKILL.md" {
			continue
		}
		for name, in := range inputs {
			if strings.HasPrefix(name, path.Dir(skill)+"/") && !isIgnored(in.Source) {
				in.incidental = false
				inputs[name] = in
			}
		}
	}
	return inputs
}

// pluginPlaces returns the absolute paths of the files that count for a case in its plugins, or did when it was recorded.
func (s *session) pluginPlaces(e *entry) []string {
	var places []string
	for _, pl := range s.pluginsAround(e) {
		var own []string
		skills, _ := s.skillsOf(e)
		for _, found := range skills {
			own = append(own, s.placeIn(pl, found.Dir))
		}
		reach, _ := pl.Reach(slices.DeleteFunc(own, func(place string) bool { return place == "" })) // Planning reports it.
		for _, name := range pl.UsualPlaces() {
			reach[name] = true
		}
		recordings, _ := recording.List(s.cfg.Project, e.folder)
		for _, r := range recordings {
			for given := range r.Inputs.Files {
				if name, isOwn := strings.CutPrefix(given, label(launch.Input{Plugin: pl.Name()})); isOwn && filepath.IsLocal(name) {
					reach[name] = true
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(reach)) {
			if file := filepath.Join(pl.Dir, name); !s.cfg.Checkout.Ignores(file) {
				places = append(places, file)
			}
		}
	}
	return places
}
