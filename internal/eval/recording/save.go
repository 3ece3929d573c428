package recording

import (
	"bytes"
	"context"
	"fmt"
	"path"

	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/sdk"
)

// Save writes the recording, with responses unless they are nil. All must be redacted already.
// It takes the place of any in its folder, except that an imported conversation is moved aside.
func (r *Recording) Save(ctx context.Context, p *project.Project, trace *sdk.Trace, responses *replay.Recording) error {
	var traceText bytes.Buffer
	if err := transcript.Write(&traceText, trace); err != nil {
		return err
	}
	head, err := plainjson.File(r)
	if err != nil {
		return err
	}
	if size := max(traceText.Len(), len(head)); size > project.MaxFileSize {
		return fmt.Errorf("%s: a run of %d MB is too large to keep as a case", r.Dir, size>>20)
	}
	keepResponses := project.Remove(r.file(responsesFile))
	if responses != nil {
		text, err := plainjson.File(responses)
		if err != nil {
			return err
		}
		keepResponses = project.Overwrite(r.file(responsesFile), text)
	}
	r.head = string(head)
	return p.Update(ctx, r.file(headFile), func() ([]project.Change, error) {
		changes, err := r.moveImported(p)
		// Without its head, a recording that is half old and half new is known to be damaged.
		return append(changes,
			project.Remove(r.file(headFile)),
			project.Overwrite(r.file(traceFile), traceText.Bytes()),
			keepResponses,
			project.Overwrite(r.file(headFile), head),
		), err
	})
}

// moveImported returns the changes that copy an imported conversation out of the
// recording's folder, if there is one. A conversation cannot be had again.
func (r *Recording) moveImported(p *project.Project) ([]project.Change, error) {
	old := &Recording{Dir: r.Dir}
	head, _ := old.read(p, headFile, old) // What cannot be read is not known to be a conversation.
	if !old.Imported {
		return nil, nil
	}
	trace, err := p.ReadFile(r.file(traceFile))
	if err != nil {
		return nil, err
	}
	aside := &Recording{Dir: r.Dir + "+imported"}
	return []project.Change{
		project.Create(aside.file(traceFile), []byte(trace.Raw)),
		project.Create(aside.file(headFile), []byte(head)),
	}, nil
}

// SaveHead writes recording.json alone, unless another run has been recorded there meanwhile.
func (r *Recording) SaveHead(ctx context.Context, p *project.Project) error {
	head, err := plainjson.File(r)
	if err != nil {
		return err
	}
	if err := p.Write(ctx, project.Rewrite(r.file(headFile), r.head, head)); err != nil {
		return err
	}
	r.head = string(head)
	return nil
}

func (r *Recording) file(name string) string { return path.Join(r.Dir, name) }
