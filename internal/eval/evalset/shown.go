package evalset

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
)

// Shown returns the files that an agent is given of the skill, SKILL.md first, as a
// model is shown them. They pass through hide before they are cut, which could split a secret.
func (s *Set) Shown(hide func(string) string) ([]recording.ShownFile, error) {
	if s.Skill == nil {
		return nil, nil
	}
	inputs, err := launch.Job{Skills: []string{s.Skill.Found.Dir}, Project: s.Project.Root}.Inputs()
	files := recording.Files{{Name: s.Skill.FileName, Lines: strings.Split(s.Skill.File().Text, "\n")}}
	for _, in := range inputs {
		if in.Path == s.Skill.FileName {
			continue
		}
		file := recording.File{Name: in.Path, Omitted: true}
		if text, _ := s.Skill.Found.Files.Read(in.Path); text != nil { // One that cannot be read is only named.
			file.Lines, file.Omitted = strings.Split(text.Text, "\n"), false
		}
		files = append(files, file)
	}
	return files.Redacted(hide).Shown(), err
}
