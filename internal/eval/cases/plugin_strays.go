package cases

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

var graderSign = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\btype"?: *["']?(?:` + strings.Join(graderTypes, "|") + `)\b`)
})

// isGrader reports whether a file declares a grader, whatever its name and its place.
func (pl *Plugin) isGrader(file string) bool {
	const start = 16 << 10
	actual, err := pl.project.ResolveRead(file)
	return err == nil && pl.project.IsFile(actual) && graderSign().Match(pl.project.Peek(actual, start))
}

// strayGraders refuses a case that has a grader in nearly the right place, where it would not count.
func (r *pluginReader) strayGraders() {
	p := r.home.project
	read, _ := r.home.entryNamed(r.dir, gradersFolder)
	for _, name := range p.Tree(r.dir).Names() {
		file, steps := filepath.Join(r.dir, name), strings.Split(strings.ToLower(name), "/")
		isNear := steps[0] == "case.yml" || slices.Contains(steps, gradersFolder) || slices.Contains(steps, "grader")
		isRead := filepath.Dir(file) == read && strings.EqualFold(filepath.Ext(name), ".md")
		if isNear && !isRead && !isFixtureOf([]*Case{r.c}, p, file) && !liesApart(name) && r.home.isGrader(file) {
			const advice = "this grader would not run; it belongs in %s, or in a .md file directly in the case's %s/"
			r.Check(source.Errorf(source.Top(p.Display(file)), advice, caseFile, gradersFolder))
		}
	}
}
