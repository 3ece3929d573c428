package cases

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/project"
)

// TestsFolder is the folder of a skill that holds its scenarios and recordings.
const TestsFolder = "__tests__"

// Find returns the cases of the skill in skillDir: those of its __tests__, then
// those of cases.json and evals.json in evalDir, which may be "", and in its evals.
//
// Each file that cannot be read adds to the error, which is made by
// [errors.Join]. The other files' cases are still returned.
func Find(p *project.Project, skillDir, evalDir string) ([]*Case, error) {
	skillDir = p.Abs(skillDir)
	paths, err := scenarioFiles(p, filepath.Join(skillDir, TestsFolder))
	for _, dir := range []string{evalDir, filepath.Join(skillDir, "evals")} {
		for _, name := range []string{"cases.json", "evals.json"} {
			path := p.Abs(filepath.Join(dir, name))
			if _, err := os.Lstat(path); dir != "" && err == nil && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	found, readErrs := readAll(p, paths, p.Display(skillDir))
	return found, errors.Join(append([]error{err}, readErrs...)...)
}

// InFolder is [Find] for a folder of scenarios that belongs to no skill.
func InFolder(p *project.Project, dir string) ([]*Case, error) {
	paths, err := scenarioFiles(p, p.Abs(dir))
	found, readErrs := readAll(p, paths, "")
	return found, errors.Join(append([]error{err}, readErrs...)...)
}

func readAll(p *project.Project, paths []string, skillDir string) (all []*Case, errs []error) {
	for _, path := range paths {
		file, err := p.ReadFile(path)
		var found []*Case
		if err == nil {
			found, err = Parse(file, skillDir)
		}
		all, errs = append(all, found...), append(errs, err)
	}
	return all, errs
}

// scenarioFiles lists the YAML files directly in dir. Those further down are fixtures.
func scenarioFiles(p *project.Project, dir string) ([]string, error) {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	actual, err := p.ResolveRead(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(actual)
	var paths []string
	for _, entry := range entries {
		extension := strings.ToLower(filepath.Ext(entry.Name()))
		if (extension == ".yaml" || extension == ".yml") && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}
