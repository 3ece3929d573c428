package runner

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A reach is the files of the project that an assertion's command may read: those that
// its words name from the case's folder, and those that the words of these name in turn.
type reach struct {
	// folder is the real path of the case's folder.
	folder string
	// texts holds the content of those that are text, and digests identifies all by their paths from the folder.
	texts   []string
	digests map[string]string
	// places holds each absolute path that was tried, since a script that is gone is a change too.
	places []string
	// patterns holds the globs that were tried, by their absolute folders.
	patterns map[string][]string

	project *project.Project
	// caseFiles holds the names of the suite's case files, which a run may edit.
	caseFiles []string
	// isSecret reports a file whose text no pack may see.
	isSecret func(file string) bool
	// listed holds the names in each folder that was read.
	listed map[string][]string
	tried  map[string]bool
}

// maxScriptBytes is the size beyond which a file is taken for data, whose words name nothing.
const maxScriptBytes = 128 << 10

// maxNamedStarts limits the folders that words name, and from which later words are tried.
const maxNamedStarts = 6

// climbing matches the ways in which a program reaches a folder above its own without writing "../".
var climbing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`["']\.\.["']|--show-toplevel|\.parent\.parent|\.parents\[|dirname\W[^\n]*dirname`)
})

// ownPath matches the ways in which a program learns where it lies, and listing those in which it lists a folder.
var (
	ownPath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)__(?:file|dir)(?:__|name)|argv\[0\]|\$\{?0|BASH_SOURCE|import\.meta|PSScriptRoot|PSCommandPath`)
	})
	listing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:list|iter|scan|read)dir|os\.walk|Get-ChildItem`) })
)

func (s *session) reachOf(e *entry, a cases.Assertion) (*reach, error) {
	p, st := s.cfg.Project, e.suite
	withheld, err := s.cfg.Withheld(st.root)
	if err != nil {
		return nil, err
	}
	folder, err := p.RealPath(p.Abs(path.Dir(a.Path)))
	if err != nil {
		return nil, err
	}
	r := &reach{
		folder: folder, project: p, isSecret: withheld,
		digests: map[string]string{}, listed: map[string][]string{}, tried: map[string]bool{}, patterns: map[string][]string{},
	}
	for _, c := range slices.Concat(st.all, st.cases) {
		r.caseFiles = append(r.caseFiles, path.Base(c.Path))
	}
	r.follow(strings.Join(textsOf(a), "\n"), folder)
	return r, nil
}

// follow adds what the words of a text name, from the case's folder, from the text's
// own, from those above if it climbs, and from each folder that an earlier word named.
func (r *reach) follow(text, dir string) {
	starts := slices.Compact([]string{r.folder, dir})
	if climbing().MatchString(text) {
		for above := filepath.Dir(dir); project.Within(r.project.Root, above) && above != filepath.Dir(above); above = filepath.Dir(above) {
			starts = append(starts, above)
		}
	}
	mostStarts := len(starts) + maxNamedStarts
	for _, word := range wordsIn(text) {
		for _, start := range starts {
			place := filepath.Join(start, word)
			r.try(place)
			if len(starts) < mostStarts && !slices.Contains(starts, place) && r.project.IsFolder(place) {
				starts = append(starts, place)
			}
			// A program may leave out an extension, or write a module's path with dots.
			if !strings.Contains(word, "*") && !r.project.Exists(place) {
				r.addMatches(place + ".*")
				r.addMatches(filepath.Join(start, strings.ReplaceAll(word, ".", "/")) + ".*")
			}
		}
	}
}

// try adds the file at a place, or the files below it, or those that it matches.
func (r *reach) try(place string) {
	if r.tried[place] {
		return
	}
	r.tried[place] = true
	switch {
	case strings.Contains(place, "*"):
		r.addMatches(place)
	case !r.project.IsFolder(place):
		r.places = append(r.places, place)
		r.add(place)
	case place == r.folder || !project.Within(place, r.folder): // One that lies above is only on the way to a file.
		r.places = append(r.places, place)
		r.addMatches(filepath.Join(place, "**"))
	}
}

// addMatches adds the files that match an absolute path with stars.
func (r *reach) addMatches(pattern string) {
	beforeStar, _, _ := strings.Cut(pattern, "*")
	dir, _ := filepath.Split(beforeStar)
	rest := filepath.ToSlash(pattern[len(dir):])
	dir = filepath.Clean(dir)
	r.patterns[dir] = append(r.patterns[dir], rest)
	for _, name := range r.list(dir, rest == "**" || strings.Contains(rest, "/")) {
		if r.matches(dir, rest, name) {
			r.try(filepath.Join(dir, name))
		}
	}
}

func (r *reach) matches(dir, pattern, name string) bool {
	return doublestar.MatchUnvalidated(pattern, name) && !r.isByProduct(path.Join(filepath.Base(dir), name))
}

// wouldHold reports whether one of the globs would have found a file that is gone.
func (r *reach) wouldHold(file string) bool {
	for dir := range project.Upward(filepath.Dir(file)) {
		name := project.Below(dir, file)
		if slices.ContainsFunc(r.patterns[dir], func(pattern string) bool { return r.matches(dir, pattern, name) }) {
			return true
		}
	}
	return false
}

// list returns the names in a folder or, if deep, those of all files below it.
func (r *reach) list(dir string, deep bool) []string {
	if !r.project.IsFolder(dir) {
		return nil
	}
	if deep {
		return r.project.Tree(dir).Names()
	}
	if _, known := r.listed[dir]; !known {
		entries, _ := r.project.ReadDir(dir) // The command cannot read it either.
		for _, entry := range entries {
			r.listed[dir] = append(r.listed[dir], entry.Name())
		}
	}
	return r.listed[dir]
}

// isByProduct reports a file that running the cases may write. It counts only where a word spells it out.
func (r *reach) isByProduct(name string) bool {
	isFilled := func(part string) bool {
		return part == "recordings" || part == "__pycache__" || strings.HasPrefix(part, ".")
	}
	return slices.Contains(r.caseFiles, path.Base(name)) || strings.HasSuffix(name, "-history.json") ||
		slices.ContainsFunc(strings.Split(name, "/"), isFilled)
}

func (r *reach) add(file string) {
	name, err := filepath.Rel(r.folder, file)
	if err != nil || !r.project.IsFile(file) {
		return
	}
	digest, err := recording.DigestFile(r.project, file)
	if err != nil {
		return // It lies outside the project, or the command cannot read it either.
	}
	r.digests[filepath.ToSlash(name)] = digest
	script, err := r.project.ReadFile(file)
	if err != nil || r.isSecret(file) {
		return
	}
	r.texts = append(r.texts, script.Text)
	if len(script.Text) <= maxScriptBytes {
		r.follow(script.Text, filepath.Dir(file))
		r.addNeighbours(script.Text, file)
	}
}

// addNeighbours adds what a script may find by its own path: the files of its stem, or all beside it if it lists a folder.
func (r *reach) addNeighbours(text, script string) {
	if !ownPath().MatchString(text) {
		return
	}
	r.addMatches(strings.TrimSuffix(script, filepath.Ext(script)) + "*")
	if listing().MatchString(text) {
		r.addMatches(filepath.Join(filepath.Dir(script), "*"))
	}
}
