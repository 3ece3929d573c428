// Package lsp is the language server. It shows what lint would find if the editor's texts were saved.
//
// One goroutine, in server.go, owns all state, and takes the editor's messages in order (methods.go).
// Each keystroke is followed by a check of that file alone, with the packs that are loaded (check.go).
// Once typing pauses, a sweep lints the whole folder afresh in the background (sweep.go). It brings
// what rests on other files, and its packs serve the keystrokes that follow.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/setup"
)

// ErrNoShutdown is the error of a session that the editor ends without asking for a shutdown.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

// Options are what the editor's own settings say.
type Options struct {
	// Project is how each folder is opened. The server sets its files, its paths and which providers may run.
	Project setup.Options
	// TrustedFolders are the absolute paths within which a project is trusted, even without Project.Trust.
	TrustedFolders []string
	// Log takes the faults of the connection.
	Log io.Writer
}

type server struct {
	Options
	ctx     context.Context
	conn    *jsonrpc2.Conn
	methods map[string]method

	isInitialized, isShutDown bool
	// canWatch is whether the editor can be asked to tell of changes on the disk.
	canWatch bool
	// knowsVersions is whether it can refuse an edit of a text that has changed since.
	knowsVersions bool

	folders   []*folder
	documents map[string]*document // by URI
	// edits counts those of all documents.
	edits int
	// shown holds the diagnostics that the editor has, by URI.
	shown map[string][]protocol.Diagnostic

	// pause fires when typing has paused, and swept takes the sweeps that have ended.
	pause *time.Timer
	swept chan *sweep
	// sweeping counts the sweeps that may yet have providers to end.
	sweeping sync.WaitGroup
}

// backlog is how many messages may wait while a file is checked. Their edits then cost one check together.
const backlog = 64

// Serve speaks the protocol until the editor leaves or ctx ends.
func Serve(ctx context.Context, in io.ReadCloser, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{
		Options: options, ctx: ctx, documents: map[string]*document{}, shown: map[string][]protocol.Diagnostic{},
		pause: time.NewTimer(typingPause), swept: make(chan *sweep),
	}
	s.methods = s.allMethods()
	messages := make(inbox, backlog)
	stream := jsonrpc2.NewBufferedStream(pipes{in, out}, jsonrpc2.VSCodeObjectCodec{})
	s.conn = jsonrpc2.NewConn(ctx, stream, messages, jsonrpc2.SetLogger(log.New(options.Log, "skillcheck: ", 0)))
	s.run(messages)
	for _, f := range s.folders {
		f.close()
	}
	s.sweeping.Wait()
	if ctx.Err() == nil && !s.isShutDown {
		return ErrNoShutdown
	}
	return ctx.Err()
}

func (s *server) run(messages inbox) {
	for {
		select {
		case message := <-messages:
			if message.Method == protocol.MethodExit {
				return
			}
			s.handle(message)
			if len(messages) == 0 {
				s.checkEdited()
			}
		case <-s.pause.C:
			s.startSweeps()
		case done := <-s.swept:
			s.finishSweep(done)
		case <-s.conn.DisconnectNotify():
			if len(messages) == 0 {
				return
			}
		}
	}
}

func (s *server) handle(message *jsonrpc2.Request) {
	if !message.Notif {
		s.checkEdited() // An answer is about the latest text.
	}
	answer, refusal := s.answer(message)
	// A reply fails only if the editor has left, which ends the run.
	switch {
	case !message.Notif && refusal != nil:
		_ = s.conn.ReplyWithError(s.ctx, message.ID, refusal)
	case !message.Notif:
		_ = s.conn.Reply(s.ctx, message.ID, answer)
	case refusal != nil && refusal.Code == jsonrpc2.CodeInvalidParams:
		s.log(protocol.MessageTypeError, refusal.Message)
	}
}

// codeNotInitialized is the protocol's code for a request that comes too early.
const codeNotInitialized = -32002

func (s *server) answer(message *jsonrpc2.Request) (any, *jsonrpc2.Error) {
	call, isFirst := s.methods[message.Method], message.Method == protocol.MethodInitialize
	switch {
	case !s.isInitialized && !isFirst:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "initialize has to come first"}
	case s.isShutDown, s.isInitialized && isFirst:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the request comes too late"}
	case call == nil:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "the server has no such method"}
	}
	params := json.RawMessage("null")
	if message.Params != nil {
		params = *message.Params
	}
	answer, err := call(params)
	if err != nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprintf("%s: %v", message.Method, err)}
	}
	return answer, nil
}

func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(s.ctx, method, params) // It fails only if the editor has left.
}

func (s *server) log(kind protocol.MessageType, text string) {
	s.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: kind, Message: text})
}

// An inbox hands the connection's messages to the server in their order.
type inbox chan *jsonrpc2.Request

func (i inbox) Handle(ctx context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	select {
	case i <- message:
	case <-ctx.Done():
	}
}

type pipes struct {
	io.ReadCloser
	io.Writer
}
