package evalset

import (
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Fingerprint returns a digest of the skill's files, or "" without a skill. How
// a text is saved does not count. Nor do the skill's tests, its eval files and
// the output of its cases, wherever they are kept.
func (s *Set) Fingerprint(all []*cases.Case) string {
	if s.Skill == nil {
		return ""
	}
	dir := s.Skill.Found.Dir
	apart := []string{s.Project.Abs(s.Dir)}
	for _, name := range []string{cases.TestsFolder, "evals", "evals.json", "cases.json", TriggersFile, ".forge", ".skillcheck", "eval-output"} {
		apart = append(apart, filepath.Join(dir, name))
	}
	for _, c := range all {
		if c.Artifacts != "" {
			apart = append(apart, s.Project.Abs(c.Artifacts))
		}
	}
	apart = slices.DeleteFunc(apart, func(folder string) bool { return project.Within(folder, dir) })
	apart = append(apart, s.Project.Abs(s.File(history.RunsFile)), s.Project.Abs(s.File(history.ReportsFile)))

	var parts []string
	for _, name := range s.Skill.Found.Files.Names() {
		path := filepath.Join(dir, name)
		if slices.ContainsFunc(apart, func(folder string) bool { return project.Within(folder, path) }) {
			continue
		}
		if file, _ := s.Skill.Found.Files.Read(name); file != nil {
			parts = append(parts, name, file.Text)
		} else {
			digest, _ := source.Digest(path) // Lint reports a file that cannot be read.
			parts = append(parts, name, string(digest))
		}
	}
	return history.Fingerprint(parts...)
}
