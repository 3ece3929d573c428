package evalset

import (
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// OpenHistory is [Open] for a command that only reads histories. The path may also be that of a plugin
// or a folder of scenarios that has been tested. A skill without a history has that of its plugin.
func OpenHistory(cfg *config.Config, pathOrName, evalDir string) (*Set, error) {
	p := cfg.Project
	for _, dir := range []string{pathOrName, filepath.Join(pathOrName, cases.TestsFolder)} {
		if set := tested(cfg, dir, evalDir); set != nil {
			return set, nil
		}
	}
	set, err := Open(cfg, pathOrName, evalDir, false)
	if err != nil || set.Skill == nil || set.Has(history.RunsFile) || set.Has(history.ReportsFile) {
		return set, err
	}
	for dir := range project.Upward(set.Skill.Found.Dir) {
		if !project.Within(p.Root, dir) {
			break
		}
		plugin := tested(cfg, p.Display(dir), evalDir)
		if plugin != nil && slices.Contains(cases.OpenPlugin(p, dir).Skills(), set.Skill.Found.Dir) {
			return plugin, nil
		}
	}
	return set, nil
}

// tested returns the set of a folder that is no skill, or nil unless a history was kept of its cases.
func tested(cfg *config.Config, dir, evalDir string) *Set {
	p := cfg.Project
	if !p.IsFolder(dir) || cases.OpenPlugin(p, dir).IsSkill() {
		return nil
	}
	set, err := Unowned(cfg, dir, evalDir)
	if err != nil || set.claimant(set.Dir) != set.Path {
		return nil // [Open] reports a mistake in the configuration.
	}
	return set
}
