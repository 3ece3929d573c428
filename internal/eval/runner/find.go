package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// findSuites returns the suites of the targets, with the cases that the options select.
func (s *session) findSuites(ctx context.Context) ([]*suite, error) {
	if len(s.Targets) == 0 {
		s.Targets = []string{"."}
	}
	if len(s.Draft.Prompts) > 0 {
		st, err := s.draftSuite(ctx)
		return []*suite{st}, err
	}
	var suites []*suite
	for _, target := range s.Targets {
		found, err := s.suitesOf(ctx, target)
		if err != nil {
			return nil, err
		}
		found, err = s.withCases(target, found)
		if err != nil {
			return nil, err
		}
		for _, st := range found {
			suites = merge(suites, st)
		}
	}
	if s.EvalDir != "" && !slices.ContainsFunc(suites, func(st *suite) bool { return st.hasCaseIn(st.set.Dir) }) {
		return nil, fmt.Errorf("--eval-dir %s holds no cases.json or evals.json with a case; add one, or leave the flag out", s.EvalDir)
	}
	selected, err := s.filter(suites)
	s.noteModels(selected)
	return selected, err
}

func (st *suite) hasCaseIn(dir string) bool {
	p := st.set.Project
	return slices.ContainsFunc(st.all, func(c *cases.Case) bool { return project.Within(p.Abs(dir), p.Abs(c.Path)) })
}

// merge adds a suite to those of earlier targets. If they have it already, it gains the cases that it lacks.
func merge(suites []*suite, st *suite) []*suite {
	i := slices.IndexFunc(suites, func(other *suite) bool { return other.root == st.root })
	if i < 0 {
		return append(suites, st)
	}
	isKnown := func(c *cases.Case) bool {
		return slices.ContainsFunc(suites[i].cases, func(other *cases.Case) bool { return other.Path == c.Path })
	}
	suites[i].cases = append(suites[i].cases, slices.DeleteFunc(st.cases, isKnown)...)
	return suites
}

// withCases returns those of a target's suites that have a case to run, and notes what is
// left out. A target without any is a mistake.
func (s *session) withCases(target string, suites []*suite) (kept []*suite, err error) {
	var idle []string
	s.noteStrays(target, suites)
	for _, st := range suites {
		s.noteLeftOut(target, st)
		if len(st.cases) > 0 {
			kept = append(kept, st)
		} else if !s.isTestedByPlugin(st, suites) {
			idle = append(idle, st.name)
		}
	}
	if len(kept) == 0 {
		advice := fmt.Sprintf("no case with a prompt was found for %s; write one in %s/, or record one with --record --prompt TEXT",
			target, cases.TestsFolder)
		causes := slices.Concat([]string{advice}, s.warnings, s.notes)
		for _, problem := range s.unsearched {
			causes = append(causes, problem.Err().Error())
		}
		return nil, errors.New(strings.Join(causes, "\n"))
	}
	if len(idle) > 0 {
		s.note("no case was found for %d of the skills under %s: %s", len(idle), target, source.Some(idle, 5))
	}
	return kept, nil
}

// noteStrays tells of the cases in a target's eval folders that belong to none of its suites.
func (s *session) noteStrays(target string, suites []*suite) {
	var sets []*evalset.Set
	for _, st := range suites {
		sets = append(sets, st.set)
	}
	for _, file := range evalset.Strays(s.cfg.Project, target, sets) {
		s.warn("%s is not read; a skill's cases belong in %s/NAME/eval/cases.json, where NAME is that of its folder", file, evalset.Home)
	}
}

// noteLeftOut tells of a suite's cases that have no prompt, or lie where none are read.
func (s *session) noteLeftOut(target string, st *suite) {
	var promptless, notes []string
	for _, c := range st.all {
		notes = append(notes, c.Notes...)
		if s.lacksEvidence(st, c) {
			promptless = append(promptless, c.Name)
		}
	}
	if len(promptless) > 0 && !cases.IsYAML(target) {
		s.note("%s has no prompt for %s, so only its artifacts can be checked, offline", st.name, source.Some(promptless, 5))
	}
	if notes = slices.Compact(slices.Sorted(slices.Values(notes))); len(notes) > 0 && !cases.IsYAML(target) {
		s.note("the evals.json of %s has keys that are taken for notes, and not checked: %s", st.name, source.Some(notes, 8))
	}
	for _, file := range st.set.Misplaced() {
		s.warn("%s is not read; scenarios belong in %s/, under no hidden name, and cases.json and evals.json in evals/ or in %s/",
			file, cases.TestsFolder, st.set.Dir)
	}
	if st.owner == nil {
		s.noteNested(target, st)
		return
	}
	if orphans := s.orphanedRecordings(st); len(orphans) > 0 && !cases.IsYAML(target) {
		s.note("%s has recordings of no case: %s; restore each case, or delete its recording", st.name, source.Some(orphans, 5))
	}
}

// noteNested tells of the cases in the folders within a folder of scenarios, unless they are targets too.
func (s *session) noteNested(target string, st *suite) {
	if cases.IsYAML(target) {
		return
	}
	p := s.cfg.Project
	for _, name := range cases.Nested(p, st.root, st.all) {
		file := path.Join(st.root, name)
		isNamed := func(other string) bool { return p.Abs(other) == p.Abs(file) || p.Abs(other) == p.Abs(path.Dir(file)) }
		if !slices.ContainsFunc(s.Targets, isNamed) {
			s.warn("%s is not read, since it lies in a subfolder; name that folder too, or move the case up", file)
		}
	}
}

// orphanedRecordings returns the folders of recordings that belong to none of a suite's cases.
func (s *session) orphanedRecordings(st *suite) []string {
	isUsed := map[string]bool{}
	for _, c := range st.all {
		isUsed[st.recordingsOf(c)] = true
	}
	var orphans []string
	dir := path.Join(st.dir, recording.FolderName)
	entries, _ := s.cfg.Project.ReadDir(dir) // A case that needs the folder reports why it cannot be read.
	for _, entry := range entries {
		if folder := path.Join(dir, entry.Name()); entry.IsDir() && !isUsed[folder] {
			orphans = append(orphans, folder)
		}
	}
	return orphans
}

// lacksEvidence reports that a case has no prompt to run, and no artifacts that the options allow for.
// One that could not be read has no prompt either, and is reported as an error.
func (s *session) lacksEvidence(st *suite, c *cases.Case) bool {
	if c.Prompt != "" || c.Unsupported != "" {
		return false
	}
	hasArtifacts, err := s.hasArtifacts(st.newEntry(c))
	return !hasArtifacts && err == nil
}

// suitesOf returns the suites at or under a target, and those of the plugins that its skills belong to.
func (s *session) suitesOf(ctx context.Context, target string) ([]*suite, error) {
	if st, err := s.suiteAround(target); st != nil || err != nil {
		return []*suite{st}, err
	}
	suites, unread, err := s.readSuites(ctx, target)
	mistakes := []error{err}
	for _, u := range unread {
		mistakes = append(mistakes, u.err)
	}
	return suites, errors.Join(mistakes...)
}

// An unreadSuite says why some or all of the cases in a folder could not be read or planned.
type unreadSuite struct {
	// owner is nil for those of a plugin or a folder of scenarios.
	owner *skill.Skill
	root  string
	err   error
}

// readSuites is suitesOf for a target that lies in no plugin's eval folder. It reads on after a mistake.
func (s *session) readSuites(ctx context.Context, target string) (suites []*suite, unread []unreadSuite, err error) {
	skills, folders, err := s.locate(ctx, target)
	if err != nil {
		return nil, nil, err
	}
	p := s.cfg.Project
	add := func(owner *skill.Skill, root string) {
		st, err := s.newSuite(owner, root)
		if err == nil {
			err = st.read(p)
			st.cases = s.casesAt(target, st)
			suites = append(suites, st)
		}
		if err != nil {
			unread = append(unread, unreadSuite{owner, root, err})
		}
	}
	for _, found := range skills {
		owner := skill.Open(found)
		add(owner, owner.Dir)
	}
	for _, folder := range folders {
		add(nil, p.Display(folder))
	}
	for _, plugin := range s.pluginsOf(target, skills) {
		st, err := s.pluginSuite(plugin)
		if st != nil {
			suites = append(suites, st)
		}
		if err != nil {
			unread = append(unread, unreadSuite{root: p.Display(plugin.Dir), err: err})
		}
	}
	return suites, unread, nil
}

// casesAt returns the cases of a suite that a target asks for. A case's own file or folder selects it alone.
func (s *session) casesAt(target string, st *suite) []*cases.Case {
	p := s.cfg.Project
	dir := p.Abs(target)
	isWholeSuite := project.Within(dir, filepath.Join(p.Abs(st.root), cases.EvalsFolder))
	if named := s.foldersAt(dir, st.all); len(named) > 0 && !isWholeSuite {
		return named
	}
	if st.owner != nil && !isWholeSuite && holdsOnlyMisplaced(p, dir, st) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(st.all), func(c *cases.Case) bool {
		return s.lacksEvidence(st, c) || cases.IsYAML(target) && !sameFile(p, c.Path, dir)
	})
}

// holdsOnlyMisplaced reports a folder of a skill whose cases are not read, and for which no others should stand in.
func holdsOnlyMisplaced(p *project.Project, dir string, st *suite) bool {
	isRead := func(c *cases.Case) bool { return project.Within(dir, p.Abs(c.Path)) }
	isThere := func(name string) bool { return project.Within(dir, filepath.Join(p.Abs(st.root), name)) }
	return !slices.ContainsFunc(st.all, isRead) && slices.ContainsFunc(cases.Misplaced(st.owner.Found.Files), isThere)
}

func sameFile(p *project.Project, a, b string) bool {
	first, err := p.Stat(a)
	second, otherErr := p.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}
