package runner

import (
	"maps"
	"path"
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/shell"
)

// givenTexts returns the texts around an agent that may name a password: what its case's setup and
// stand-ins say, and its small files, such as a configuration. A skill's pages hold only examples.
func (s *session) givenTexts(e *entry) []string {
	const largestFile, mostFiles = 16 << 10, 100
	var files []string
	for _, name := range slices.Sorted(maps.Keys(e.inputs)) {
		in := e.inputs[name]
		if in.Skill+in.Plugin != "" && path.Ext(in.Path) == ".md" || len(files) == mostFiles {
			continue
		}
		if info, err := s.cfg.Project.Stat(in.Source); err != nil || info.Size() > largestFile {
			continue
		}
		if file, err := s.cfg.Project.ReadFile(in.Source); err == nil { // What is no text names no password.
			files = append(files, file.Text)
		}
	}
	return append(e.World.Texts(), files...)
}

// scriptsGiven returns the text of each script among a case's inputs by its path, if any could go round a stand-in.
func (s *session) scriptsGiven(e *entry) map[string]string {
	if len(e.StandIns) == 0 {
		return nil
	}
	p, scripts := s.cfg.Project, map[string]string{}
	for _, in := range e.inputs {
		if !in.incidental && shell.IsScript(in.Path, p.Peek(in.Source, longestShebang)) {
			scripts[path.Join(in.Skill+in.Plugin, in.Path)] = string(p.Peek(in.Source, maxScriptBytes))
		}
	}
	return scripts
}
