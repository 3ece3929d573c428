package sdk

import (
	"context"
	"crypto/subtle"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/skillcheck/skillcheck/internal/protocol"
)

// readyWorkers is how many goroutines keep their grown stacks between calls. It limits nothing.
const readyWorkers = 8

// Serve answers skillcheck's requests until skillcheck ends the process. It does not
// return. Nothing may be printed to stdout before it. What is printed afterwards, to
// either stream, is shown to the user if the provider fails.
func Serve(p Provider) {
	description, err := p.describe()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	token := os.Getenv(protocol.TokenVar)
	if token == "" {
		fmt.Fprintf(os.Stderr, "this is a provider, which skillcheck starts; try: skillcheck plugin verify %s\n", os.Args[0])
		os.Exit(1)
	}
	_ = os.Unsetenv(protocol.TokenVar)

	// go-plugin reroutes both streams through gRPC, which loses a provider's last words.
	stdout, stderr := os.Stdout, os.Stderr
	restore := sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr })
	s := &server{provider: p, description: description, token: token, restoreStreams: restore}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: protocol.Handshake(),
		Plugins:         protocol.Plugins(s),
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: stderr, DisableTime: true}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options,
				grpc.UnaryInterceptor(s.guard), grpc.MaxRecvMsgSize(protocol.MaxMessageBytes),
				grpc.StaticStreamWindowSize(protocol.WindowBytes), grpc.StaticConnWindowSize(protocol.WindowBytes),
				grpc.NumStreamWorkers(readyWorkers))...)
		},
	})
	os.Exit(1)
}

type server struct {
	protocol.UnimplementedProviderServer
	provider       Provider
	description    *protocol.Description
	token          string
	restoreStreams func()
}

// guard admits only skillcheck's requests, and gives errors and panics their status.
func (s *server) guard(
	ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler,
) (reply any, err error) {
	s.restoreStreams()
	given := strings.Join(metadata.ValueFromIncomingContext(ctx, protocol.TokenKey), "")
	if subtle.ConstantTimeCompare([]byte(given), []byte(s.token)) != 1 {
		return nil, status.Error(codes.Unauthenticated, "wrong token")
	}
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n%s", cause, panicStack())
			reply, err = nil, status.Errorf(codes.Internal, "panic: %v", cause)
		}
	}()
	reply, err = handle(ctx, request)
	if err != nil {
		return nil, status.Error(codes.Aborted, err.Error())
	}
	return reply, nil
}

// panicStack returns the frames of a panic that lie in the author's code.
func panicStack() string {
	var stack strings.Builder
	var callers [10]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for frame, more := frames.Next(); more && frame.Function != "reflect.Value.call"; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			fmt.Fprintf(&stack, "  %s (%s:%d)\n", frame.Function, frame.File, frame.Line)
		}
	}
	return stack.String()
}

func (s *server) Describe(context.Context, *protocol.DescribeRequest) (*protocol.Description, error) {
	return s.description, nil
}

func (s *server) Configure(ctx context.Context, request *protocol.Configuration) (*protocol.ConfigureResponse, error) {
	for _, variable := range request.Env {
		name, value, _ := strings.Cut(string(variable), "=")
		if err := os.Setenv(name, value); err != nil {
			return nil, fmt.Errorf("setting %s: %w", name, err)
		}
	}
	return &protocol.ConfigureResponse{}, s.provider.configure(ctx, request.Settings)
}

func (s *server) Call(ctx context.Context, request *protocol.CallRequest) (*protocol.CallResponse, error) {
	result, err := s.provider.call(ctx, request.Function, request.Args)
	return &protocol.CallResponse{Result: result}, err
}
