package evalset

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Home is the folder that holds the eval folders.
const Home = ".forge/skills"

// DirIn returns the eval folder with a name in the folder that holds .forge.
func DirIn(base, name string) string { return filepath.Join(base, Home, name, "eval") }

// pathOf returns the path by which a folder is known: from the project's root, and free of links.
func pathOf(p *project.Project, dir string) string {
	abs := p.Abs(dir)
	if actual, err := p.RealPath(abs); err == nil && project.Within(p.Root, actual) {
		abs = actual
	}
	return relativeTo(p.Root, abs)
}

func relativeTo(base, abs string) string {
	relative, err := filepath.Rel(base, abs)
	if err != nil {
		return filepath.ToSlash(abs)
	}
	return filepath.ToSlash(relative)
}

// locate finds the eval folder of a set whose skill or cases lie in dir. That is .forge/skills/NAME/eval at
// the project's root, or on the way to the skill if it exists there. Where another skill has that
// name too, NAME is followed by the skill's place, as in deploy@web+skills.
func (s *Set) locate(cfg *config.Config, dir string) error {
	p := s.Project
	use := func(base, name string) { s.base, s.Dir = base, p.Display(DirIn(base, name)) }
	placed := s.folder + "@" + strings.ReplaceAll(strings.Trim(path.Dir(s.Path), "/"), "/", "+")
	placed = strings.TrimRight(placed, ".")
	if s.Project.Exists(DirIn(p.Root, placed)) {
		use(p.Root, placed)
		return nil
	}
	for _, base := range s.bases(dir) {
		isOwn, err := s.owns(cfg, base)
		if isOwn || err != nil {
			use(base, s.folder)
			return err
		}
	}
	use(p.Root, placed)
	return nil
}

// bases returns the folders whose eval folder of the set's name may be its own, the likeliest first: those
// with eval files from the skill outwards, those with only a history from the root inwards, and the root.
func (s *Set) bases(dir string) []string {
	p := s.Project
	var around []string
	for _, start := range []string{filepath.Join(p.Root, s.Path), p.Abs(dir), p.Dir} {
		for base := start; base != p.Root && project.Within(p.Root, base); base = filepath.Dir(base) {
			if !slices.Contains(around, base) {
				around = append(around, base)
			}
		}
	}
	around = slices.Insert(around, 0, p.Root)
	var withFiles, withHistory []string
	for _, base := range around {
		switch {
		case s.hasEvalFiles(DirIn(base, s.folder)) && base != p.Root:
			withFiles = append(withFiles, base)
		case s.Project.Exists(DirIn(base, s.folder)):
			withHistory = append(withHistory, base)
		}
	}
	return slices.Concat(withFiles, withHistory, []string{p.Root})
}

func (s *Set) hasEvalFiles(evalDir string) bool {
	entries, _ := s.Project.ReadDir(evalDir) // Most do not exist.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() != history.RunsFile })
}

// owns reports whether the eval folder of the set's name in base is its own. It is that of the skill
// of that name which its files name, if that still exists, and else that of the skill which the name
// stands for. The files of a folder that was copied from another skill's still name that one.
func (s *Set) owns(cfg *config.Config, base string) (bool, error) {
	p, evalDir := s.Project, DirIn(base, s.folder)
	claimant := s.claimant(evalDir)
	if s.Path == "" || claimant == s.Path {
		return true, nil
	}
	if claimed := filepath.Join(p.Root, claimant); claimant != "" && folderName(claimed) == s.folder && p.Exists(claimed) {
		return false, nil
	}
	if usual := discover.UsualPlace(p, base, s.folder); usual != "" {
		return pathOf(p, usual) == s.Path, nil
	}
	namesakes, err := cfg.SkillsNamed(s.folder)
	if err != nil {
		return false, err
	}
	var rivals []string
	for _, dir := range namesakes {
		if pathOf(p, dir) != s.Path && project.Within(base, dir) {
			rivals = append(rivals, p.Display(dir))
		}
	}
	switch {
	case len(rivals) == 0:
		return true, nil
	case s.Skill == nil || !project.Within(base, filepath.Join(p.Root, s.Path)):
		return false, nil
	case s.hasEvalFiles(evalDir):
		return false, fmt.Errorf(`%s could belong to %s or to %s; name its skill in %s, as in "skill_path": %q, or pass --eval-dir`,
			p.Display(evalDir), s.Skill.Dir, rivals[0], CasesFile, s.Path)
	}
	return s.isInHistory(base, evalDir), nil
}

// isInHistory reports whether a history that names no skill has the cases of this one.
func (s *Set) isInHistory(base, evalDir string) bool {
	runs, err := history.ReadRuns(s.Project, evalDir)
	if err != nil {
		return false
	}
	isOwn := func(c history.Case) bool { return s.holds(filepath.Join(base, c.Path)) }
	for snapshot, err := range runs.Newest() {
		if err != nil || slices.ContainsFunc(snapshot.Cases, isOwn) {
			return err == nil
		}
	}
	return false
}

// holds reports whether a file lies in the set's skill, whatever links lead there.
func (s *Set) holds(file string) bool {
	return project.Within(filepath.Join(s.Project.Root, s.Path), filepath.Join(s.Project.Root, pathOf(s.Project, file)))
}

// IsOwn reports whether a snapshot of the set's history is not one of another skill that still exists.
func (s *Set) IsOwn(snapshot *history.Snapshot) bool {
	if s.Skill == nil {
		return true
	}
	if snapshot.SkillPath != "" {
		return snapshot.SkillPath == s.Path || !s.Project.Exists(filepath.Join(s.Project.Root, snapshot.SkillPath))
	}
	return !slices.ContainsFunc(snapshot.Cases, func(c history.Case) bool {
		file := s.FromStored(c.Path)
		return path.Base(path.Dir(file)) == cases.TestsFolder && s.Project.Exists(file) && !s.holds(file)
	})
}

// skillNamed returns the path of the skill whose eval folder has a name such as
// deploy@web+skills, or else the name itself.
func (s *Set) skillNamed(name string) string {
	p := s.Project
	if !strings.Contains(name, "@") {
		return name
	}
	claimant := s.claimant(DirIn(p.Root, name))
	if claimant == "" || !p.IsFile(filepath.Join(p.Root, claimant, "SKILL.md")) {
		return name
	}
	return filepath.Join(p.Root, claimant)
}

// claimant returns the path of the skill that an eval folder's files name, or "". Whoever
// needs one of these files is told if it cannot be read.
func (s *Set) claimant(evalDir string) string {
	for _, name := range []string{CasesFile, TriggersFile} {
		file, err := s.Project.ReadFile(filepath.Join(evalDir, name))
		if err != nil {
			continue
		}
		if named := gjson.Get(file.Text, "skill_path").String(); named != "" {
			return path.Clean(named)
		}
	}
	runs, err := history.ReadRuns(s.Project, evalDir)
	if err != nil {
		return ""
	}
	return runs.SkillPath()
}

// Stored turns a path from the working directory into the one that a history has.
func (s *Set) Stored(shown string) string { return relativeTo(s.base, s.Project.Abs(shown)) }

// FromStored turns a path that a history has into one from the working directory. It keeps "".
func (s *Set) FromStored(stored string) string {
	if stored == "" || filepath.IsAbs(stored) {
		return stored
	}
	return s.Project.Display(filepath.Join(s.base, stored))
}
