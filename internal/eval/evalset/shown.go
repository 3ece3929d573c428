package evalset

import (
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
)

// Shown returns the skill's files as a model is shown them, and the names of those that were cut.
// SKILL.md comes first and is always whole. The others pass through hide before they are
// cut, which could split a secret.
func (s *Set) Shown(hide func(string) string) (shown []recording.ShownFile, cut []string, err error) {
	if s.Skill == nil {
		return nil, nil, nil
	}
	bundled, err := s.bundledFiles()
	if err != nil {
		return nil, nil, err
	}
	shown = []recording.ShownFile{{Name: s.Skill.FileName, Text: hide(s.Skill.File().Text)}}
	shown = append(shown, bundled.Redacted(hide).Shown()...)
	return shown, recording.NamesOfCut(shown), nil
}

// bundledFiles returns the files that an agent is given beside SKILL.md, apart from the private ones.
func (s *Set) bundledFiles() (recording.Files, error) {
	isPrivate, err := s.privateFiles()
	if err != nil {
		return nil, err
	}
	inputs, err := launch.Job{Skills: []string{s.Skill.Found.Dir}, Project: s.Project.Root, Withheld: isPrivate}.Inputs()
	if err != nil {
		return nil, err
	}
	var files recording.Files
	for _, in := range inputs {
		if in.Path == s.Skill.FileName {
			continue
		}
		file := recording.File{Name: in.Path, Omitted: true}
		if text, _ := s.Skill.Found.Files.Read(in.Path); text != nil { // One that cannot be read is only named.
			file.Lines = strings.Split(text.Text, "\n")
			file.Omitted = false
		}
		files = append(files, file)
	}
	return files, nil
}

// privateFiles returns a test for the files that stay on this machine: those that git ignores,
// also behind a link. Of a skill that git ignores as a whole, only the stores of secrets stay.
func (s *Set) privateFiles() (func(file string) bool, error) {
	isWithheld, err := s.cfg.Withheld(s.Skill.Dir)
	if err != nil {
		return nil, err
	}
	ignores := s.cfg.Personal.Ignores
	if ignores(filepath.Join(s.Skill.Found.Files.Real(), s.Skill.FileName)) {
		return isWithheld, nil
	}
	return func(file string) bool {
		target, err := s.Project.RealPath(file)
		return err != nil || ignores(target) || isWithheld(file)
	}, nil
}

// CheckWhole returns an error if the checkout lacks a part of the skill, which must exist.
func (s *Set) CheckWhole() error { return s.cfg.Checkout.CheckWhole(s.Skill.Found.Dir) }
