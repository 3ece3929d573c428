package evalset

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/history"
	"github.com/skillcheck/skillcheck/internal/project"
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
	for _, name := range []string{cases.TestsFolder, "evals", "evals.json", "cases.json", "triggers.json", ".forge", ".skillcheck", "eval-output"} {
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
			parts = append(parts, name, digestOf(path))
		}
	}
	return history.Fingerprint(parts...)
}

// digestOf returns "" for a file that cannot be read, which lint reports.
func digestOf(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, f); err != nil {
		return ""
	}
	return string(digest.Sum(nil))
}
