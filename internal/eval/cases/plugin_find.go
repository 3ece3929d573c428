package cases

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// The files that make a folder a plugin's case, and the folder of its graders.
const (
	promptFile    = "prompt.md"
	caseFile      = "case.yaml"
	gradersFolder = "graders"
)

// IsPluginCaseFile reports whether a file of this name makes its folder a plugin's case.
func IsPluginCaseFile(name string) bool {
	return strings.EqualFold(name, promptFile) || strings.EqualFold(name, caseFile)
}

// entryNamed returns the path of a folder's entry that has a name in any letter case, and whether there is one.
func (pl *Plugin) entryNamed(dir, name string) (path string, exists bool) {
	path = filepath.Join(dir, name)
	if pl.project.Exists(path) {
		return path, true
	}
	if others := named(pl.project, dir, name); len(others) > 0 {
		path = others[0]
	}
	return path, pl.project.Exists(path)
}

// Cases returns the cases in its eval folder. As in the CLI, a mistake in one does not stop the
// others: it becomes that case's [Case.Unsupported]. Foreign holds the folders that have a
// prompt and nothing else of this format, as the cases of other test runners do.
func (pl *Plugin) Cases() (found []*Case, foreign []string, err error) {
	if !pl.project.IsFolder(pl.EvalDir) {
		return nil, nil, nil
	}
	folders, err := pl.caseFolders(pl.EvalDir, nil)
	for _, folder := range folders {
		c, _ := pl.readCase(folder) // The case tells of its mistake.
		if c == nil {
			foreign = append(foreign, pl.project.Display(folder))
		} else {
			found = append(found, c)
		}
	}
	pl.tellApart(found)
	return found, foreign, err
}

// caseFolders returns the cases' folders at or below dir. Above holds the real paths of the
// folders on the way there, so that a link which leads back to one ends the search.
func (pl *Plugin) caseFolders(dir string, above []string) ([]string, error) {
	actual, err := pl.project.ResolveRead(dir)
	if err != nil || slices.Contains(above, actual) {
		return nil, err
	}
	_, hasPrompt := pl.entryNamed(dir, promptFile)
	_, hasSettings := pl.entryNamed(dir, caseFile)
	if dir != pl.EvalDir && (hasPrompt || hasSettings) {
		return []string{dir}, nil
	}
	if _, err := pl.project.ReadDir(actual); err != nil {
		return nil, fmt.Errorf("%s cannot be searched for cases: %w", pl.project.Display(dir), project.Cause(err))
	}
	var folders []string
	for _, entry := range pl.entriesOf(dir) {
		if !pl.project.IsFolder(entry) || pl.HoldsNoCases(entry) || project.Skipped(filepath.Base(entry)) {
			continue
		}
		below, err := pl.caseFolders(entry, append(slices.Clip(above), actual))
		if err != nil {
			return nil, err
		}
		folders = append(folders, below...)
	}
	graders, _ := pl.entryNamed(dir, gradersFolder)
	if dir != pl.EvalDir && len(folders) == 0 && slices.ContainsFunc(pl.entriesOf(graders), pl.isGrader) {
		return []string{dir}, nil // It has lost its prompt, which reading it reports.
	}
	return folders, nil
}

// HoldsNoCases reports whether a path lies in one of the CLI's own folders below the eval folder.
func (pl *Plugin) HoldsNoCases(path string) bool {
	return project.Within(filepath.Join(pl.EvalDir, "results"), path) || project.Within(filepath.Join(pl.EvalDir, "mocks"), path)
}

// tellApart names cases that share a name, as those of two groups may, by their paths in the eval folder.
func (pl *Plugin) tellApart(all []*Case) {
	uses := map[string]int{}
	for _, c := range all {
		uses[c.Name]++
	}
	for _, c := range all {
		if uses[c.Name] > 1 {
			c.Name = relative(pl.EvalDir, pl.project.Abs(c.Folder))
		}
	}
}

// relative returns the way from one absolute path in the project to another, with slashes.
func relative(from, to string) string {
	way, err := filepath.Rel(from, to)
	if err != nil {
		return to
	}
	return filepath.ToSlash(way)
}
