package cases

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// InFile returns the cases that are written, wholly or in part, in the file at an absolute
// path, and the mistakes in them. A file that is no case has neither.
func InFile(p *project.Project, path string) ([]*Case, error) {
	owner := ownerOfEvals(path)
	switch {
	case NamesTypes(p, path):
		found, errs := readAll(p, []string{path}, p.Display(cmp.Or(owner, p.Dir)))
		return found, errors.Join(errs...)
	case owner != "":
		return OpenPlugin(p, owner).caseWith(path)
	}
	for dir := range project.Upward(filepath.Dir(path)) {
		if strings.EqualFold(filepath.Base(dir), TestsFolder) && discover.HasSkillFile(p, filepath.Dir(dir)) {
			scenarios, _ := InFolder(p, dir) // Their mistakes are in other files.
			return nil, checkStray(p, dir, project.Below(dir, path), scenarios)
		}
	}
	return nil, nil
}

// NamesTypes reports whether the file at an absolute path is a scenario or a list of cases, whose assertions name their types.
func NamesTypes(p *project.Project, path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if !IsYAML(name) || !HoldsScenarios(dir) {
		return isCaseList(name) && ownerOfEvals(path) != ""
	}
	file, err := p.ReadFile(path)
	if err != nil {
		return false
	}
	if discover.HasSkillFile(p, filepath.Dir(dir)) {
		return strings.EqualFold(filepath.Base(dir), TestsFolder)
	}
	return LooksLikeScenario(file) // Other tools have folders of these names.
}

// HoldsScenarios reports whether a folder has one of the names under which scenarios are looked for outside skills.
func HoldsScenarios(dir string) bool {
	return slices.Contains([]string{TestsFolder, "scenarios"}, strings.ToLower(filepath.Base(dir)))
}

// ownerOfEvals returns the folder that holds the nearest [EvalsFolder] above a path, or "".
func ownerOfEvals(path string) string {
	for dir := range project.Upward(filepath.Dir(path)) {
		if strings.EqualFold(filepath.Base(dir), EvalsFolder) {
			return filepath.Dir(dir)
		}
	}
	return ""
}

// caseWith is [InFile] for the plugin's own format.
func (pl *Plugin) caseWith(path string) ([]*Case, error) {
	dir := filepath.Dir(path)
	if strings.EqualFold(filepath.Base(dir), gradersFolder) {
		dir = filepath.Dir(dir)
	} else if !IsPluginCaseFile(filepath.Base(path)) {
		return nil, nil
	}
	c, mistake := pl.readCase(dir)
	if c == nil || mistake != nil {
		return nil, mistake
	}
	return []*Case{c}, nil
}
