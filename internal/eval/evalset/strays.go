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

// Strays returns the display paths of the lists of cases under a folder's [Home] that are read
// for no skill: theirs is gone, or they lie beside its eval folder. The sets are those that are in use.
func Strays(p *project.Project, dir string, sets []*Set) []string {
	home := filepath.Join(p.Abs(dir), Home)
	if !p.IsFolder(home) {
		return nil
	}
	isUsed := map[string]bool{}
	for _, s := range sets {
		isUsed[p.Abs(s.Dir)] = true
	}
	var strays []string
	files := p.Tree(home)
	for _, name := range files.Names() {
		folder, within, _ := strings.Cut(name, "/")
		if !cases.IsNamedLikeList(name) || strings.Count(within, "/") > 1 {
			continue
		}
		isInPlace := slices.Contains([]string{"eval/cases.json", "eval/evals.json"}, strings.ToLower(within))
		if isInPlace && (isUsed[DirIn(p.Abs(dir), folder)] || isSkill(p, folder)) {
			continue
		}
		if file, _ := files.Read(name); file != nil && cases.LooksLikeList(file) { // What cannot be read is not known to be a case.
			strays = append(strays, path.Join(p.Display(home), name))
		}
	}
	return strays
}

// isSkill reports whether the name of an eval folder is that of a skill, be it one that is left out.
func isSkill(p *project.Project, folder string) bool {
	name, _, _ := strings.Cut(folder, "@")
	_, err := discover.One(p, name)
	return !discover.IsUnknown(err)
}
