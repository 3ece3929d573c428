package evalset

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Header is the keys that open each eval file.
type Header struct {
	Version int    `json:"version"`
	Skill   string `json:"skill"`
	// SkillPath tells which of several skills of one name the folder belongs to.
	SkillPath   string `json:"skill_path,omitempty"`
	Description string `json:"description"`
}

// Header returns the header of a file of version 1.
func (s *Set) Header(description string) Header { return Header{1, s.Name, s.Path, description} }

// Parse reads a JSON file.
func (s *Set) Parse(path string) (*datafile.Node, error) {
	file, err := s.Project.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return datafile.ParseJSON(file)
}

// Create writes content, masked, as JSON to a file of the eval folder, unless that
// exists and force is false. It notes in written what it did.
func (s *Set) Create(ctx context.Context, written *result.Written, name string, content any, force bool) error {
	path, text := s.File(name), []byte(s.Gate.MaskJSON(indented(content, ""))+"\n")
	change := project.Create(path, text)
	if force {
		change = project.Overwrite(path, text)
	}
	err := fs.ErrExist
	if force || !s.Has(name) {
		err = s.Project.Write(ctx, change)
	}
	if errors.Is(err, fs.ErrExist) {
		written.Kept = append(written.Kept, path)
		return nil
	}
	written.Files = append(written.Files, path)
	return err
}

// indented returns the JSON of a value that has one, with a margin before each line but the first.
func indented(value any, margin string) string {
	text, _ := plainjson.File(value)
	return strings.ReplaceAll(strings.TrimSuffix(string(text), "\n"), "\n", "\n"+margin)
}

// Command returns the command line that applies a command to the set.
func (s *Set) Command(name string) string {
	line := "skillcheck " + name + " " + source.ShellWord(s.named)
	if s.namedDir != "" {
		line += " --eval-dir " + source.ShellWord(s.Dir)
	}
	return line
}

// IsStarter reports whether a case still has the prompt that init made up.
func (s *Set) IsStarter(c *cases.Case) bool {
	if c.Format != cases.FormatArtifacts {
		return false
	}
	var params struct {
		Mark string `json:"starter_mark"`
	}
	err := s.Params("evals", &params)
	return err == nil && params.Mark != "" && strings.Contains(c.Prompt, params.Mark)
}
