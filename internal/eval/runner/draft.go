package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Draft is a case that has no file yet. It keeps the one that it gets only if it is recorded.
type Draft struct {
	// Name is by default the first words of the prompt.
	Name string
	// Prompts holds the first prompt and the follow-ups.
	Prompts []string
	// Files are the paths of fixtures, from the working directory.
	Files []string
}

// draftSuite returns the one target's suite, with the draft as its only case.
func (s *session) draftSuite(ctx context.Context) (*suite, error) {
	st, err := s.home(ctx)
	if err == nil {
		err = s.addDraft(ctx, st)
	}
	return st, err
}

// home returns the empty suite to which a new case is to belong.
func (s *session) home(ctx context.Context) (*suite, error) {
	skills, folders, err := s.locate(ctx, s.Targets[0])
	switch {
	case err != nil:
		return nil, err
	case len(s.Targets) > 1 || len(skills)+len(folders) != 1:
		return nil, errors.New("a new case belongs to one skill, or to one folder of scenarios; name it")
	case len(folders) == 1:
		return s.newSuite(nil, s.cfg.Project.Display(folders[0]))
	}
	owner := skill.Open(skills[0])
	return s.newSuite(owner, owner.Dir)
}

// addDraft makes the draft the suite's only case. It writes the file at once, so that no
// other run takes its name; see [session.dropUnrecordedDraft].
func (s *session) addDraft(ctx context.Context, st *suite) error {
	p := s.cfg.Project
	if err := st.read(p); err != nil {
		return err
	}
	redactor, err := st.redactor()
	if err != nil {
		return err
	}
	var prompts, files []string
	for _, prompt := range s.Draft.Prompts {
		prompts = append(prompts, redactor.Text(prompt))
	}
	for _, file := range s.Draft.Files {
		relative, err := filepath.Rel(p.Abs(st.dir), p.Abs(file))
		if err != nil {
			return err
		}
		files = append(files, filepath.ToSlash(relative))
	}
	base := cmp.Or(s.Draft.Name, nameAfter(prompts[0]))
	name := base
	for n := 2; ; n++ {
		err := s.createCase(ctx, st, name, prompts, files)
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		if s.Draft.Name != "" {
			return fmt.Errorf("a case is named %q already; choose another --name", name)
		}
		name = fmt.Sprintf("%s-%d", base, n)
	}
}

// nameAfter makes a case's name of the first words of its prompt.
func nameAfter(prompt string) string {
	const mostWords, longest = 6, 40
	words := strings.Fields(prompt)
	start := strings.Join(words[:min(len(words), mostWords)], " ")
	return recording.Slug(source.Shorten(start, longest))
}

// createCase gives an error that is [fs.ErrExist] if a case, a file or a recording has the name.
func (s *session) createCase(ctx context.Context, st *suite, name string, prompts, files []string) error {
	p, file := s.cfg.Project, path.Join(st.dir, recording.Slug(name)+".yaml")
	isNamesake := func(c *cases.Case) bool { return c.Name == name || recording.Slug(fileName(c)) == recording.Slug(name) }
	if left, _ := recording.List(p, recording.Folder(st.dir, name)); len(left) > 0 || slices.ContainsFunc(st.all, isNamesake) {
		return fs.ErrExist
	}
	text, err := cases.Compose(name, prompts, files)
	if err != nil {
		return err
	}
	st.cases, err = cases.Parse(source.FromString(file, text), "")
	if err != nil {
		return err
	}
	if err := p.Write(ctx, project.Create(file, []byte(text))); err != nil {
		return err
	}
	s.drafted = st.newEntry(st.cases[0])
	s.wrote(file)
	return nil
}

// dropUnrecordedDraft removes the draft's file if no run of it was saved, and nobody has edited it.
func (s *session) dropUnrecordedDraft(ctx context.Context) {
	p, e := s.cfg.Project, s.drafted
	if e == nil {
		return
	}
	s.drafted = nil
	present, err := p.ReadFile(e.Path)
	if saved, _ := recording.List(p, e.folder); err != nil || len(saved) > 0 || present.Raw != e.File().Raw {
		return
	}
	if p.Write(context.WithoutCancel(ctx), project.Remove(e.Path)) == nil {
		s.written = slices.DeleteFunc(s.written, func(name string) bool { return name == e.Path })
		_ = os.Remove(p.Abs(e.suite.dir)) // It stays unless it is empty.
	}
}
