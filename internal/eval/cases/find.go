package cases

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// TestsFolder is the folder of a skill that holds its scenarios and recordings.
const TestsFolder = "__tests__"

// TestsDir returns the display path of a skill's [TestsFolder], in the letter case that it has on disk.
func TestsDir(p *project.Project, skillDir string) string {
	dirs := append(named(p, p.Abs(skillDir), TestsFolder), filepath.Join(p.Abs(skillDir), TestsFolder))
	return p.Display(dirs[0])
}

// Find returns the cases of the skill in skillDir: those of its __tests__, then those of
// cases.json and evals.json in evalDir, which may be "", and in its evals, then the folders
// for claude plugin eval. Letter case counts in none of these names.
//
// Each file that cannot be read adds to the error, which is made by
// [errors.Join]. The other files' cases are still returned.
func Find(p *project.Project, skillDir, evalDir string) ([]*Case, error) {
	skillDir = p.Abs(skillDir)
	var found []*Case
	var errs []error
	for _, dir := range named(p, skillDir, TestsFolder) {
		scenarios, err := InFolder(p, dir)
		found = append(found, scenarios...)
		errs = append(errs, err)
		errs = append(errs, strays(p, dir, scenarios)...)
	}
	dirs := named(p, skillDir, EvalsFolder)
	if evalDir != "" && !slices.Contains(dirs, p.Abs(evalDir)) {
		dirs = append([]string{p.Abs(evalDir)}, dirs...)
	}
	for _, dir := range dirs {
		more, readErrs := readAll(p, slices.Concat(named(p, dir, "cases.json"), named(p, dir, "evals.json")), p.Display(skillDir))
		found = append(found, more...)
		errs = append(errs, readErrs...)
	}
	graded, _, err := OpenPlugin(p, skillDir).Cases()
	return append(found, graded...), errors.Join(append(errs, err)...)
}

// named returns the paths of the entries of a folder that have a name in any letter case.
func named(p *project.Project, dir, name string) []string {
	entries, err := p.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) {
		return []string{filepath.Join(dir, name)} // Whoever reads it is told why that fails.
	}
	var paths []string
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// InFolder is [Find] for a folder of scenarios that belongs to no skill.
func InFolder(p *project.Project, dir string) ([]*Case, error) {
	paths, err := scenarioFiles(p, p.Abs(dir))
	found, readErrs := readAll(p, paths, "")
	return found, errors.Join(append([]error{err}, readErrs...)...)
}

// Unowned is [InFolder] that, in a folder which is named for tests, also refuses the cases that would not run.
func Unowned(p *project.Project, dir string) ([]*Case, error) {
	found, err := InFolder(p, dir)
	if abs := p.Abs(dir); strings.EqualFold(filepath.Base(abs), TestsFolder) {
		err = errors.Join(append([]error{err}, strays(p, abs, found)...)...)
	}
	return found, err
}

// Nested returns the names of the scenarios in the folders of one that may hold anything, where none is looked for.
func Nested(p *project.Project, dir string, scenarios []*Case) (names []string) {
	entries, _ := p.ReadDir(p.Abs(dir)) // Reading its own cases has reported a folder that cannot be listed.
	for _, entry := range entries {
		if !entry.IsDir() || strings.EqualFold(entry.Name(), TestsFolder) || entry.Name() == "evals" {
			continue
		}
		files, _ := scenarioFiles(p, filepath.Join(p.Abs(dir), entry.Name()))
		for _, file := range files {
			if name := entry.Name() + "/" + filepath.Base(file); checkStray(p, p.Abs(dir), name, scenarios) != nil {
				names = append(names, name)
			}
		}
	}
	return names
}

func readAll(p *project.Project, paths []string, skillDir string) (all []*Case, errs []error) {
	for _, path := range paths {
		file, err := p.ReadFile(path)
		var found []*Case
		if err == nil && !isSharedWorld(file) {
			found, err = Parse(file, skillDir)
		}
		errs = append(errs, err)
		for _, c := range found {
			if err := c.Share(p); err != nil {
				errs = append(errs, err)
				continue
			}
			all = append(all, c)
		}
	}
	return all, errs
}

// scenarioFiles lists the YAML files directly in dir.
func scenarioFiles(p *project.Project, dir string) ([]string, error) {
	if _, err := p.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	actual, err := p.ResolveRead(dir)
	if err != nil {
		return nil, err
	}
	entries, err := p.ReadDir(actual)
	var paths []string
	for _, entry := range entries {
		if IsYAML(entry.Name()) && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}
