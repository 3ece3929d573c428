package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

const (
	// tailLines is how much of a provider's stderr a fault shows.
	tailLines = 20
	// clockSlack is how much earlier than the host a provider may notice a deadline.
	clockSlack = 20 * time.Millisecond
)

// ErrMissing is in the chain of an [*Error] whose program does not exist.
var ErrMissing = errors.New("no such program")

// An Error is a failure of a provider or of one of its functions.
type Error struct {
	// Provider is the name under which packs call it.
	Provider string
	// Cause is what went wrong, and is never nil.
	Cause error
	// Stderr is the end of what it printed. It is empty for an error that it meant to report.
	Stderr string

	refused bool
}

func (e *Error) Error() string {
	text := fmt.Sprintf("provider %s: %v", e.Provider, e.Cause)
	if e.Stderr != "" {
		lines := strings.Split(strings.ReplaceAll(e.Stderr, "\r\n", "\n"), "\n")
		text += "\n  its output ends:"
		for _, line := range lines[max(0, len(lines)-tailLines):] {
			text += "\n  | " + line
		}
	}
	return source.PrintableLines(text)
}

func (e *Error) Unwrap() error { return e.Cause }

// refusal is for an error that says all there is to say.
func (p *Provider) refusal(cause error) error {
	return &Error{Provider: p.spec.Name, Cause: cause, refused: true}
}

func isRefusal(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.refused
}

// fault is for a defect in the provider, which its stderr may explain. A cause that comes
// again gives the same text again, so that a report can show it once.
func (p *Provider) fault(cause error) *Error {
	first, _ := p.faults.LoadOrStore(cause.Error(), &Error{Provider: p.spec.Name, Cause: cause, Stderr: p.child.lastWords()})
	return first.(*Error)
}

// lose ends the provider. It returns the first fault that did so.
func (p *Provider) lose(cause error) error {
	p.lost.CompareAndSwap(nil, p.fault(cause))
	p.child.stop()
	return p.lost.Load()
}

// request makes one request under the deadline. What names the request in a failure.
func request[In, Out any](ctx context.Context, p *Provider, what string,
	send func(context.Context, In, ...grpc.CallOption) (*Out, error), in In) (*Out, error) {
	if lost := p.lost.Load(); lost != nil {
		return nil, lost
	}
	deadline := time.Now().Add(p.spec.Timeout)
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	out, err := send(metadata.AppendToOutgoingContext(limited, protocol.TokenKey, p.child.token), in)
	if err == nil {
		return out, nil
	}
	failure := status.Convert(err)
	if end, _ := limited.Deadline(); time.Until(end) < clockSlack {
		<-limited.Done()
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case !time.Now().Before(deadline):
		late := fmt.Errorf("%s: no answer within %s, so it was stopped; mend it or raise its timeout", what, p.spec.Timeout)
		return nil, p.lose(late)
	case failure.Code() == codes.Aborted:
		return nil, p.refusal(fmt.Errorf("%s: %s", what, failure.Message()))
	case failure.Code() == codes.Unavailable, p.lost.Load() != nil:
		return nil, p.lose(fmt.Errorf("%s: it %s", what, p.child.fate("cannot be reached: "+failure.Message())))
	}
	return nil, p.fault(fmt.Errorf("%s: %s", what, failure.Message()))
}
