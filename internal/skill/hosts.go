package skill

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
)

// Loading is the facts about how hosts find and read a skill.
type Loading struct {
	// Hosts holds what each host's parser extracts from SKILL.md, by the host's name.
	Hosts map[string]*skillparse.Reading `expr:"hosts" lazy:"NeedHosts"`
	// Obstacles are the things in SKILL.md that can keep a parser from reading it
	// as it is written, one for each cause.
	Obstacles []skillparse.Obstacle `expr:"obstacles" lazy:"NeedObstacles"`
	// Targets names the hosts that the skill's place, or a link to it, points to: each by
	// the skills folder that it lies in, or else by a plugin above it. A skill in
	// .cursor/skills has the target "cursor", which is no key of hosts.
	Targets []string `expr:"targets" lazy:"NeedPlacements"`
	// OwnTargets are those of the targets that do not rest on the shared folder .agents/skills alone.
	OwnTargets []string `expr:"ownTargets" lazy:"NeedPlacements"`
	// Placements says where it lies for each host that searches a folder above it.
	Placements []Placement `expr:"placements" lazy:"NeedPlacements"`
	// PluginSchema is the $schema of the plugin.json beside the folder "skills" that holds it, or "".
	PluginSchema string `expr:"pluginSchema" lazy:"NeedPluginSchema"`
}

// A Placement is where a skill lies within a host's skills folder.
type Placement struct {
	// Host is the host's name.
	Host string `expr:"host"`
	// Dir is the skills folder, such as ".claude/skills".
	Dir string `expr:"dir"`
	// Depth is 1 for a skill directly in that folder, 2 for one in a subfolder, and so on.
	Depth int `expr:"depth"`
}

// NeedHosts fills Hosts, which outlasts [Skill.Release].
func (s *Skill) NeedHosts() {
	s.lazy.mu.Lock()
	isKnown := s.Hosts != nil
	s.lazy.mu.Unlock()
	if !isKnown {
		s.NeedObstacles()
	}
}

// NeedObstacles fills Obstacles and Hosts.
func (s *Skill) NeedObstacles() {
	s.NeedText()
	s.lazy.fill(&s.Obstacles, s.readAsHosts)
}

// NeedPlacements fills Targets, OwnTargets and Placements, which outlast [Skill.Release].
func (s *Skill) NeedPlacements() {
	s.NeedLayout()
	s.lazy.fill(&s.Placements, s.place)
}

func (s *Skill) readAsHosts() {
	readings, obstacles := agent.ReadSkill(skillparse.NewFile(s.Folder, s.Body.File(), s.Frontmatter))
	s.Obstacles = obstacles
	if s.Hosts != nil {
		return
	}
	s.Hosts = make(map[string]*skillparse.Reading, len(readings))
	for i := range readings {
		s.Hosts[readings[i].Host] = &readings[i]
	}
}

// pluginLevels is how far above a skill a manifest counts: plugin/skills/group/name.
const pluginLevels = 3

func (s *Skill) place() {
	if s.Targets != nil {
		return
	}
	s.Targets, s.OwnTargets = []string{}, []string{}
	for _, place := range s.Found.Places {
		targets, own := s.targetsAt(place)
		s.Targets, s.OwnTargets = append(s.Targets, targets...), append(s.OwnTargets, own...)
	}
	if len(s.Targets) == 0 {
		s.Targets = append(s.Targets, s.hostsOfListedPlugin()...)
		s.OwnTargets = slices.Clone(s.Targets)
	}
	slices.Sort(s.Targets)
	slices.Sort(s.OwnTargets)
	s.Targets, s.OwnTargets = slices.Compact(s.Targets), slices.Compact(s.OwnTargets)
	for _, host := range agent.Hosts {
		// A plugin that is kept in a skills folder has a layout of its own.
		placement, found := placeFor(host, s.Found.Places)
		if found && (placement.Depth == 1 || len(s.manifestsAbove(s.Found.Dir, placement.Depth-1)) == 0) {
			s.Placements = append(s.Placements, placement)
		}
	}
}

// targetsAt names the agents that one of the skill's places points to, and those whose own place it is.
func (s *Skill) targetsAt(place string) (targets, own []string) {
	holds := func(dir string) bool { return strings.Contains(filepath.ToSlash(place), "/"+dir+"/") }
	for _, host := range agent.Hosts {
		if slices.ContainsFunc(host.SkillDirs, func(dir string) bool { return host.Claims(dir) && holds(dir) }) {
			targets = append(targets, host.Name)
		}
		if slices.ContainsFunc(host.OwnDirs, holds) {
			own = append(own, host.Name)
		}
	}
	for name, dirs := range agent.Unmodelled {
		if slices.ContainsFunc(dirs, holds) {
			targets, own = append(targets, name), append(own, name)
		}
	}
	if len(targets) == 0 {
		own = s.manifestsAbove(place, pluginLevels)
		return own, own
	}
	return targets, own
}

// hostsOfListedPlugin names the hosts whose marketplace lists a folder above the skill as a plugin.
func (s *Skill) hostsOfListedPlugin() []string {
	for _, folder := range s.Ancestors[:min(len(s.Ancestors), pluginLevels+1)] {
		if len(folder.PluginOf) > 0 {
			return folder.PluginOf
		}
	}
	return nil
}

// placeFor returns the shallowest of a skill's places that lies in a folder of host.
func placeFor(host agent.Host, places []string) (best Placement, found bool) {
	for _, place := range places {
		place = filepath.ToSlash(place)
		for _, dir := range host.SkillDirs {
			at := strings.LastIndex(place, "/"+dir+"/")
			if at < 0 {
				continue
			}
			if depth := strings.Count(place[at+len(dir)+1:], "/"); !found || depth < best.Depth {
				best, found = Placement{Host: host.Name, Dir: dir, Depth: depth}, true
			}
		}
	}
	return best, found
}

// manifestsAbove names the hosts that have a manifest in the nearest folder with
// any, from dir to some levels above it within its repository.
func (s *Skill) manifestsAbove(dir string, levels int) []string {
	for ; levels >= 0; dir, levels = filepath.Dir(dir), levels-1 {
		if found := s.manifestsIn(dir); len(found.hosts) > 0 || found.isRepository {
			return found.hosts
		}
	}
	return nil
}

type manifests struct {
	hosts        []string
	isRepository bool
}

// manifestsIn looks once at each of the folders that a catalog's skills share.
func (s *Skill) manifestsIn(dir string) (found manifests) {
	p := s.Found.Files.Project()
	exists := func(name string) bool { return p.Exists(filepath.Join(dir, name)) }
	if dir == s.Found.Dir {
		exists = func(name string) bool {
			return slices.ContainsFunc(s.Found.Files.Names(), func(file string) bool {
				rest, ok := strings.CutPrefix(file, name)
				return ok && (rest == "" || rest[0] == '/')
			})
		}
	} else if s.Catalog != nil {
		if known, ok := s.Catalog.manifests.Load(dir); ok {
			return known.(manifests)
		}
		defer func() { s.Catalog.manifests.Store(dir, found) }()
	}
	for _, host := range agent.Hosts {
		if slices.ContainsFunc(host.Manifests, exists) {
			found.hosts = append(found.hosts, host.Name)
		}
	}
	if dir == s.Found.Dir {
		found.isRepository = s.Found.IsRepository
	} else {
		found.isRepository = p.IsGitRoot(dir)
	}
	return found
}
