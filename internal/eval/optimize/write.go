package optimize

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// conclude saves what a finished run leaves. The edits that lost wait until now, so that
// a resumed run asks the proposer the very same questions.
func (s *session) conclude(ctx context.Context, winner *source.File) {
	if winner != nil && s.Write {
		s.write(ctx, winner)
	}
	for _, edit := range s.lost {
		path := s.set.File(evalset.RejectedFile)
		if _, err := s.set.Reject(ctx, edit); err != nil {
			s.fault("optimize", path, err.Error())
			break
		}
		s.doc.RejectedIn = path
	}
	s.ledger.journal.discard()
}

func (s *session) write(ctx context.Context, winner *source.File) {
	path := s.set.Skill.Path
	err := s.cfg.Project.Write(ctx, project.Rewrite(path, s.original.Raw, []byte(winner.Raw)))
	if err == nil {
		s.doc.Written = true
		return
	}
	cause := strings.TrimPrefix(err.Error(), path+": ")
	if errors.Is(err, project.ErrChanged) {
		cause = "it was edited meanwhile, and is left as it is"
	}
	masked := s.cfg.Gate.Mask(winner.Text)
	saved, err := setAside(masked)
	switch {
	case err != nil:
		cause += fmt.Sprintf("; the winning text could not be saved either (%v), so take it from the diff", err)
	case masked != winner.Text:
		cause += "; the winning text, with its secrets masked, is in " + saved
	default:
		cause += "; the winning text is in " + saved
	}
	s.doc.Saved = saved
	s.fault("--write", path, cause)
}

// setAside saves a text in the user's cache, and returns its path.
func setAside(text string) (string, error) {
	dir, err := cacheFolder()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, digest(text)+".md")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return "", err
	}
	return path, nil
}

func (s *session) fault(step, path, message string) {
	s.doc.Faults = append(s.doc.Faults, result.Fault{Rule: step, Paths: []string{path}, Message: message})
}
