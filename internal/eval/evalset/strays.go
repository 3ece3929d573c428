package evalset

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Misplaced returns the display paths of the files of cases, in the skill or around its eval folder,
// that lie where none are looked for.
func (s *Set) Misplaced() []string {
	var files []string
	if s.Skill != nil {
		for _, name := range cases.Misplaced(s.Skill.Found.Files) {
			files = append(files, path.Join(s.Skill.Dir, name))
		}
	}
	if s.namedDir == "" {
		files = append(files, unreadLists(s.Project, path.Dir(s.Dir), func() bool { return true })...)
	}
	return files
}

// Strays returns the display paths of the lists of cases under a folder's [Home] that are read for no
// skill. The sets are those that are in use, which tell of their own with [Set.Misplaced].
func Strays(p *project.Project, dir string, sets []*Set) []string {
	isUsed := map[string]bool{}
	for _, s := range sets {
		isUsed[p.Abs(s.Dir)] = true
	}
	var strays []string
	entries, _ := p.ReadDir(filepath.Join(p.Abs(dir), Home)) // Most folders have none.
	for _, entry := range entries {
		if evalDir := DirIn(p.Abs(dir), entry.Name()); !isUsed[evalDir] {
			hasSkill := func() bool { return isSkill(p, entry.Name()) }
			strays = append(strays, unreadLists(p, p.Display(filepath.Dir(evalDir)), hasSkill)...)
		}
	}
	return strays
}

// unreadLists returns the lists of cases in the folder around an eval folder that are not read.
// hasSkill may search the project, so it is asked only about a list that lies in its place.
func unreadLists(p *project.Project, dir string, hasSkill func() bool) []string {
	if !p.IsFolder(dir) {
		return nil
	}
	var unread []string
	files := p.Tree(dir)
	for _, name := range files.Names() {
		isInPlace := slices.Contains([]string{"eval/cases.json", "eval/evals.json"}, strings.ToLower(name))
		if !cases.IsNamedLikeList(name) || strings.Count(name, "/") > 1 || isInPlace && hasSkill() {
			continue
		}
		if file, _ := files.Read(name); file != nil && cases.LooksLikeList(file) { // What cannot be read is not known to be a case.
			unread = append(unread, path.Join(dir, name))
		}
	}
	return unread
}

// isSkill reports whether the name of an eval folder is that of a skill, be it one that is left out.
func isSkill(p *project.Project, folder string) bool {
	name, _, _ := strings.Cut(folder, "@")
	_, err := discover.One(p, name)
	return !discover.IsUnknown(err)
}
