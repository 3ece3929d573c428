package optimize

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/model"
	"github.com/skillcheck/skillcheck/internal/model/judgemodel"
	"github.com/skillcheck/skillcheck/internal/sys/process"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A proposer answers a question with a text that should hold a whole SKILL.md.
type proposer func(context.Context, question) (string, error)

func (s *session) openProposer() error {
	if s.ProposerCommand != "" {
		s.proposer = s.askCommand
		return nil
	}
	proposing, err := s.openModel(s.ProposerModel)
	s.ledger.proposing = proposing
	s.proposer = func(ctx context.Context, q question) (string, error) {
		answer, err := proposing.Ask(ctx, model.Request{System: q.Instructions, Prompt: judgemodel.Data(q)})
		if errors.Is(err, model.ErrCutOff) { // A model that rambles loses a round, like any answer without a skill.
			return "[" + model.ErrCutOff.Error() + "]", nil
		}
		return answer, err
	}
	return err
}

// askCommand runs the command in an empty folder, where an agent's CLI does not come upon the held-out items.
func (s *session) askCommand(ctx context.Context, q question) (string, error) {
	dir, err := launch.PrivateFolder()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	timeout := cmp.Or(s.Job.Timeout, launch.DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it gave no answer within %s", timeout))
	defer cancel()

	var answer boundedBuffer
	var complaint process.Tail
	cmd := process.Shell(s.ProposerCommand)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(judgemodel.Data(q)+"\n")
	cmd.Stdout, cmd.Stderr = &answer, &complaint
	err = process.Run(ctx, cmd, dir)
	switch {
	case answer.isFull:
		return "", errTooMuch
	case err != nil && ctx.Err() != nil:
		return "", err
	case err != nil:
		return "", fmt.Errorf("%w: %s\nIt runs in an empty folder, so give a script's absolute path",
			err, cmp.Or(complaint.String(), "it gave no reason"))
	case strings.TrimSpace(answer.text.String()) == "":
		return "", errors.New("it printed nothing; have it print a whole SKILL.md")
	case source.New("", answer.text.Bytes()).EncodingIsGuessed():
		return "", errors.New("what it printed is not UTF-8, so its letters could only be guessed; have it print UTF-8")
	}
	return answer.text.String(), nil
}

var errTooMuch = errors.New("it printed more than any SKILL.md may hold")

// A boundedBuffer refuses more than the largest file that is read.
type boundedBuffer struct {
	text   bytes.Buffer
	isFull bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > project.MaxFileSize {
		b.isFull = true
		return 0, errTooMuch
	}
	return b.text.Write(p)
}
