package skill

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/skill/paths"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An AbsentFile is a path that the skill's Markdown names, and that is not among its files.
type AbsentFile struct {
	// Name is the path without the base of its mentions. It starts with "../" if it leaves the skill.
	Name string `expr:"name"`
	// Folder is the first folder in that path, or "".
	Folder string `expr:"folder"`
	// ShippedFolder is the deepest folder on the way to it in which the skill has files, or "".
	ShippedFolder string `expr:"shippedFolder"`
	// OtherCase is the skill's file whose path differs only in letter case, or "".
	OtherCase string `expr:"otherCase"`
	// Namesake is one of the skill's files that has the same name in another folder, or "".
	Namesake string `expr:"namesake"`
	// Bases holds the base of each mention that has one.
	Bases []string `expr:"bases"`
	// Mentions are the places that name it, those in SKILL.md first.
	Mentions []*Mention `expr:"mentions" lazy:"NeedMentions"`
	// FoundAt is where it exists all the same, as a path from the skill, or "". It is looked for among what git
	// ignores, from each folder above the skill in its repository, and, if it has a folder,
	// in a skill beside it that a mention names.
	FoundAt string `expr:"foundAt" lazy:"NeedFoundAt"`
	// Elsewhere holds up to 20 other files whose path ends in Name, as paths from the skill. They are looked for
	// in its plugin, or else in the skills beside it.
	Elsewhere []string `expr:"elsewhere" lazy:"NeedElsewhere"`

	skill                     *Skill
	occurrences               []occurrence
	list, find, findElsewhere sync.Once
}

// An occurrence is a Mention before its line and column are worked out, which few need.
type occurrence struct {
	in         *namingFile
	start, end int
	base       string
}

// A namingFile is a Markdown file that is searched for paths.
type namingFile struct {
	name      string
	body      source.Span
	structure func() *Markdown
}

// NeedMentions fills Mentions.
func (f *AbsentFile) NeedMentions() {
	f.list.Do(func() {
		for _, o := range f.occurrences {
			at := o.in.body.File().Span(o.start, o.end)
			mention := &Mention{Span: at, Text: at.Source(), Base: o.base, From: o.in.name, structure: o.in.structure}
			f.Mentions = append(f.Mentions, mention)
		}
	})
}

// maxAbsentMentions is the most mentions that are kept of one skill.
const maxAbsentMentions = 10_000

// NeedAbsentFiles fills AbsentFiles.
func (s *Skill) NeedAbsentFiles() {
	s.needFurtherReading()
	s.lazy.fill(&s.AbsentFiles, func() {
		search := absentSearch{skill: s, names: s.Found.Files.Names(), byName: map[string]*AbsentFile{}}
		search.read(&namingFile{s.FileName, s.Body.Span, func() *Markdown { return &s.Markdown }})
		for _, f := range s.furtherReading {
			search.read(&namingFile{f.Name, f.body(), f.structure})
		}
		s.AbsentFiles = search.found
	})
}

type absentSearch struct {
	skill    *Skill
	names    []string
	byName   map[string]*AbsentFile
	found    []*AbsentFile
	mentions int
	// byLowerPath and byBase index names, from the first absent file on.
	byLowerPath, byBase map[string]string
}

func (a *absentSearch) read(in *namingFile) {
	text, dir := in.body.Source(), path.Dir(in.name)
	offset, _ := in.body.Offsets()
	for start, end := range paths.All(text) {
		written := paths.WithSlashes(text[start:end])
		if a.ships(written) {
			continue
		}
		base, name := splitBase(written, a.skill.Folder)
		if path.IsAbs(name) || name[0] == '~' || a.ships(name) {
			continue
		}
		beside := strings.TrimPrefix(path.Join(dir, name), "../"+a.skill.Folder+"/")
		if a.ships(beside) {
			continue
		}
		if base == "" && strings.HasPrefix(name, "../") {
			name = beside
		}
		if a.mentions++; a.mentions > maxAbsentMentions {
			return
		}
		file := a.absent(name, beside)
		file.occurrences = append(file.occurrences, occurrence{in, offset + start, offset + end, base})
		if base != "" {
			file.Bases = append(file.Bases, base)
		}
	}
}

// splitBase parts a path after the skill's own folder, or else after a variable or a placeholder that starts it.
func splitBase(written, folder string) (base, name string) {
	written = strings.TrimPrefix(written, "@") // Hosts attach a file so.
	if at := strings.LastIndex("/"+written, "/"+folder+"/"); at >= 0 {
		base = written[:at+len(folder)]
	} else if first, _, ok := strings.Cut(written, "/"); ok && isVariable(first) {
		base = first
	}
	if base != "" {
		written = written[len(base)+1:]
	}
	return base, path.Clean(written)
}

// isVariable reports whether a folder's name is written as $DIR, <dir>, {dir}, [dir], %DIR% or SOME_DIR.
func isVariable(name string) bool {
	return strings.IndexAny(name, "$<{[%") == 0 || strings.Contains(name, "_") && strings.Trim(name, capitals+"_") == ""
}

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func (a *absentSearch) ships(name string) bool {
	_, found := slices.BinarySearch(a.names, name)
	return found
}

func (a *absentSearch) shipsFolder(folder string) bool {
	i, _ := slices.BinarySearch(a.names, folder+"/")
	return i < len(a.names) && strings.HasPrefix(a.names[i], folder+"/")
}

// absent returns the entry for a path. Beside is where it leads from the file that names it.
func (a *absentSearch) absent(name, beside string) *AbsentFile {
	if file := a.byName[name]; file != nil {
		return file
	}
	if a.byBase == nil {
		a.byLowerPath, a.byBase = map[string]string{}, map[string]string{}
		for _, shipped := range slices.Backward(a.names) {
			a.byLowerPath[strings.ToLower(shipped)], a.byBase[path.Base(shipped)] = shipped, shipped
		}
	}
	file := &AbsentFile{Name: name, Namesake: a.byBase[path.Base(name)], skill: a.skill}
	file.OtherCase = cmp.Or(a.byLowerPath[strings.ToLower(name)], a.byLowerPath[strings.ToLower(beside)])
	if folder, _, ok := strings.Cut(name, "/"); ok {
		file.Folder = folder
	}
	for i, c := range name {
		if c == '/' && a.shipsFolder(name[:i]) {
			file.ShippedFolder = name[:i]
		}
	}
	a.byName[name], a.found = file, append(a.found, file)
	return file
}

// NeedFoundAt fills FoundAt.
func (f *AbsentFile) NeedFoundAt() {
	f.find.Do(func() {
		for _, place := range f.places(f.skill.levelsInRepository()) {
			// Where the disk ignores letter case, it would find the file of the other case.
			if place == f.Name && f.OtherCase != "" {
				continue
			}
			if _, err := f.skill.tree.Size(place); err == nil || f.skill.Found.LeftOut(place) {
				f.FoundAt = place
				return
			}
		}
	})
}

var skillName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[a-z][a-z0-9_-]{2,}`) })

// places returns where the file is looked for, as paths from the skill, up to some levels above it.
func (f *AbsentFile) places(levels int) []string {
	f.NeedMentions()
	if strings.HasPrefix(f.Name, "../") {
		return []string{f.Name, f.Mentions[0].Text}
	}
	places := []string{f.Name}
	for level := 1; level <= levels; level++ {
		places = append(places, strings.Repeat("../", level)+f.Name)
	}
	if f.Folder == "" {
		return places
	}
	const firstFew = 3
	for _, m := range f.Mentions[:min(len(f.Mentions), firstFew)] {
		m.NeedContext()
		for _, word := range skillName().FindAllString(m.Heading+" "+m.Lead+" "+m.Before+" "+m.After, -1) {
			if word != f.skill.Folder {
				places = append(places, "../"+word+"/"+f.Name)
			}
		}
	}
	return places
}
