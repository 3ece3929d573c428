package evalset

import (
	"context"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// NewSnapshot starts a snapshot of a command on the skill as it is now, which has these cases.
func (s *Set) NewSnapshot(command string, all []*cases.Case) *history.Draft {
	return &history.Draft{Stored: s.Stored, Snapshot: history.Snapshot{
		Skill: s.Name, SkillPath: s.Path, Command: command, SkillFingerprint: s.Fingerprint(all), Parameters: s.parameters(),
	}}
}

// Remember adds the snapshots of one command to the history.
func (s *Set) Remember(ctx context.Context, drafts ...*history.Draft) error {
	var snapshots []*history.Snapshot
	for _, draft := range drafts {
		snapshots = append(snapshots, &draft.Snapshot)
	}
	return history.AppendRuns(ctx, s.Project, s.Gate, s.Dir, snapshots...)
}

// parameters returns the value of [history.Snapshot.Parameters].
func (s *Set) parameters() map[string]any {
	values := map[string]any{}
	for _, param := range s.Policy.Params() {
		value, _ := s.Policy.Value(param, s.At().Path)
		if !param.Builtin || !reflect.DeepEqual(value, param.Default) {
			values[ParameterKey(param)] = history.Storable(value)
		}
	}
	return values
}

// ParameterKey returns the name of a parameter in [history.Snapshot.Parameters].
func ParameterKey(param *engine.Param) string { return param.Pack + "/" + param.Name }

// Fingerprint returns a digest of the files that an agent is given of the skill, which may be none.
// How a text is saved does not count. Nor does what [Set.IsEvalFile].
func (s *Set) Fingerprint(all []*cases.Case) string {
	if s.Skill == nil {
		return history.Fingerprint()
	}
	found := s.Skill.Found
	var parts []string
	for _, name := range found.Files.Names() {
		path := filepath.Join(found.Dir, name)
		if !launch.IsPartOfSkill(name) || s.IsEvalFile(path, all) {
			continue
		}
		if file, _ := found.Files.Read(name); file != nil {
			parts = append(parts, name, file.Text)
		} else {
			digest, _ := s.Project.Digest(path) // Lint reports a file that cannot be read.
			parts = append(parts, name, string(digest))
		}
	}
	return history.Fingerprint(parts...)
}

// IsEvalFile reports whether a file that may lie in the skill is one of its eval files, or
// the output of one of its cases. A change to it is no edit of the skill.
func (s *Set) IsEvalFile(abs string, all []*cases.Case) bool {
	skillDir := s.Project.Abs(s.SkillDir())
	places := []string{s.Dir, s.File(history.RunsFile), s.File(history.ReportsFile), filepath.Join(skillDir, TriggersFile)}
	for _, c := range all {
		if c.Artifacts != "" {
			places = append(places, c.Artifacts)
		}
	}
	return slices.ContainsFunc(places, func(place string) bool {
		place = s.Project.Abs(place)
		return project.Within(place, abs) && !project.Within(place, skillDir)
	})
}
