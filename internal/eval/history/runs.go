package history

import (
	"context"
	"iter"
	"path/filepath"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// The names of the histories in a skill's eval folder.
const (
	RunsFile    = "run-history.json"
	ReportsFile = "judge-history.json"
)

// AppendRuns adds the snapshots of one command to the history in an eval folder.
// They all get the same time. An unreadable history is an error, and stays as it is.
func AppendRuns(ctx context.Context, p *project.Project, gate *redact.Gate, evalDir string, snapshots ...*Snapshot) error {
	_, err := appendLog(ctx, p, gate, filepath.Join(evalDir, RunsFile), func() (entries []any) {
		now := time.Now().UTC().Format("2006-01-02T15:04:05.000Z")
		for _, s := range snapshots {
			s.Version, s.RecordedAt, s.ErrorCount, s.WarnCount = currentVersion, now, 0, 0
			s.Failed = append([]Failure{}, s.Failed...)
			for _, f := range s.Failed {
				if f.Severity == Error {
					s.ErrorCount++
				} else {
					s.WarnCount++
				}
			}
			s.numberRepeats()
			entries = append(entries, s)
		}
		return entries
	})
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

// Newest yields the snapshots from the last to the first. It ends with an error
// at one that cannot be read.
func (r Runs) Newest() iter.Seq2[*Snapshot, error] {
	return func(yield func(*Snapshot, error) bool) {
		for i := len(r.log.entries) - 1; i >= 0; i-- {
			s := &Snapshot{}
			err := r.log.decode(i, currentVersion, s)
			if err == nil && s.Failed == nil {
				err = r.log.unreadable(r.log.entries[i].Index, `this entry has no list "failed"`)
			}
			if s.IsLegacy() {
				s.upgrade()
			}
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}
