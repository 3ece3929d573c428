package history

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// The names of the histories in a skill's eval folder.
const (
	RunsFile    = "run-history.json"
	ReportsFile = "judge-history.json"
)

// AppendRuns adds the snapshots of one command to the history in an eval folder, and numbers them.
// They all get the same time. An unreadable history is an error, and stays as it is.
func AppendRuns(ctx context.Context, p *project.Project, gate *redact.Gate, evalDir string, snapshots ...*Snapshot) error {
	count, err := appendLog(ctx, p, gate, filepath.Join(evalDir, RunsFile), func() (entries []any) {
		now := time.Now().UTC().Format("2006-01-02T15:04:05.000Z")
		for _, s := range snapshots {
			s.Version, s.RecordedAt = currentVersion, now
			s.Failed = append([]Failure{}, s.Failed...)
			s.ErrorCount, s.WarnCount = s.Count(Error), s.Count(Warn)
			s.numberRepeats()
			entries = append(entries, s)
		}
		return entries
	})
	for i, s := range snapshots {
		s.Number = count - len(snapshots) + i + 1
	}
	return err
}

// Runs is a run history as it was when it was read.
type Runs struct{ log *log }

// ReadRuns reads the history in an eval folder. Without a file, it is empty.
func ReadRuns(p *project.Project, evalDir string) (Runs, error) {
	l, err := readLog(p, filepath.Join(evalDir, RunsFile))
	return Runs{l}, err
}

// Path returns the history's display path.
func (r Runs) Path() string { return r.log.path }

// Len returns the number of snapshots.
func (r Runs) Len() int { return len(r.log.entries) }

// SkillPath returns the path of the skill that the newest snapshot which names one was taken of, or "".
func (r Runs) SkillPath() string {
	for _, entry := range slices.Backward(r.log.entries) {
		if path := entry.Get("skill_path"); path.Exists() {
			return path.String()
		}
	}
	return ""
}

// Newest yields the snapshots from the last to the first. It ends with an error
// at one that cannot be read.
func (r Runs) Newest() iter.Seq2[*Snapshot, error] {
	return func(yield func(*Snapshot, error) bool) {
		for number := r.Len(); number > 0; number-- {
			s, err := r.At(number)
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}

// At returns the snapshot with a number from 1 to [Runs.Len], in today's form whichever it was stored in.
func (r Runs) At(number int) (*Snapshot, error) {
	s := &Snapshot{Number: number}
	if err := r.log.decode(number-1, currentVersion, s); err != nil {
		return nil, err
	}
	if s.Failed == nil {
		return nil, r.log.unreadable(r.log.entries[number-1].Index, `this entry has no list "failed"`)
	}
	if s.Version <= reqForgeVersion {
		s.convertReqForge(r.nearestRun(number))
	}
	s.countSingleRuns()
	return s, nil
}

// nearestRun returns the closest snapshot that run took, or nil if none is near.
func (r Runs) nearestRun(number int) *Snapshot {
	const farthest = 100
	for distance := 1; distance <= farthest; distance++ {
		for _, other := range []int{number + distance, number - distance} {
			if other < 1 || other > r.Len() || r.log.entries[other-1].Get("version").Int() != currentVersion {
				continue
			}
			if s, err := r.At(other); err == nil && s.Command == Run {
				return s
			}
		}
	}
	return nil
}
