package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/recording"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/source"
)

// A Draft is a case that has no file yet. It gets one when it is recorded.
type Draft struct {
	// Name is by default the first words of the prompt.
	Name string
	// Prompts holds the first prompt and the follow-ups.
	Prompts []string
	// Files are the paths of fixtures, from the working directory.
	Files []string
}

// draftSuite returns the one target's suite, with the draft as its only case.
func (s *session) draftSuite() (*suite, error) {
	st, err := s.home()
	if err == nil {
		err = s.addDraft(st)
	}
	return st, err
}

// home returns the empty suite to which a new case is to belong.
func (s *session) home() (*suite, error) {
	skills, folders, err := s.locate(s.Targets[0])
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

func (s *session) addDraft(st *suite) error {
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
	name, file, err := s.freeName(st, prompts[0])
	if err != nil {
		return err
	}
	text, err := cases.Compose(name, prompts, files)
	if err == nil {
		st.cases, err = cases.Parse(source.FromString(file, text), "")
	}
	return err
}

// freeName returns a name and a file for the draft, such that nothing is overwritten.
func (s *session) freeName(st *suite, prompt string) (name, file string, err error) {
	const nameWords, nameLength = 6, 40
	words := strings.Fields(prompt)
	base := recording.Slug(source.Shorten(strings.Join(words[:min(len(words), nameWords)], " "), nameLength))
	for n := 1; ; n++ {
		if name = cmp.Or(s.Draft.Name, base); n > 1 {
			name = fmt.Sprintf("%s-%d", name, n)
		}
		file = path.Join(st.dir, recording.Slug(name)+".yaml")
		if _, err := s.cfg.Project.Resolve(file); err != nil {
			return "", "", err
		}
		taken := slices.ContainsFunc(st.all, func(c *cases.Case) bool { return c.Name == name || recording.Slug(fileName(c)) == recording.Slug(name) })
		if _, err := os.Lstat(s.cfg.Project.Abs(file)); err != nil && !taken {
			return name, file, nil
		} else if s.Draft.Name != "" {
			return "", "", fmt.Errorf("a case is named %q already; choose another --name", name)
		}
	}
}
