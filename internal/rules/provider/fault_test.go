package provider

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// play acts out a role in a child process.
func play(role string, args []string) {
	fmt.Fprintln(os.Stderr, "playing", role)
	switch role {
	case "print":
		fmt.Println(args[0])
	case "crash":
		panic("at the start")
	case "host":
		_, _ = Start(context.Background(), playing(args[0], args[1:]...))
		fmt.Println("started")
	case "silent":
	case "deaf", "raw":
		path := filepath.Join(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), "socket")
		listener, err := net.Listen("unix", path)
		if err != nil {
			panic(err)
		}
		fmt.Printf("1|1|unix|%s|grpc\n", path)
		if role == "raw" {
			server := grpc.NewServer()
			protocol.RegisterProviderServer(server, &rawServer{kind: args[0]})
			go func() { _ = server.Serve(listener) }()
		}
	}
	if watcher := args[max(0, len(args)-1):]; role != "host" && len(watcher) == 1 && strings.HasPrefix(watcher[0], "127.0.0.1:") {
		if conn, err := net.Dial("tcp", watcher[0]); err == nil {
			defer conn.Close()
			fmt.Fprintln(conn, os.Getenv("PLUGIN_UNIX_SOCKET_DIR"))
		}
	}
	time.Sleep(time.Minute)
}

// A rawServer uses no SDK. Its one function answers with the bytes of its argument.
type rawServer struct {
	protocol.UnimplementedProviderServer
	kind string
}

func (s *rawServer) Describe(context.Context, *protocol.DescribeRequest) (*protocol.Description, error) {
	return &protocol.Description{Functions: []*protocol.Function{{
		Name:   "say",
		Params: []*protocol.Field{{Name: "json", Type: &protocol.Type{Kind: "string"}}},
		Result: &protocol.Type{Kind: s.kind, Element: &protocol.Type{Kind: "item"}},
	}}}, nil
}

func (*rawServer) Configure(context.Context, *protocol.Configuration) (*protocol.ConfigureResponse, error) {
	return &protocol.ConfigureResponse{}, nil
}

func (*rawServer) Call(_ context.Context, request *protocol.CallRequest) (*protocol.CallResponse, error) {
	if len(request.Args) == 0 {
		return &protocol.CallResponse{}, nil
	}
	text, err := protocol.Decode(request.Args[0], reflect.TypeFor[string]())
	return &protocol.CallResponse{Result: []byte(text.String())}, err
}

func TestFaultsAtTheStart(t *testing.T) {
	impatient := func(spec Spec) Spec { spec.Timeout = 700 * time.Millisecond; return spec }
	for name, test := range map[string]struct {
		spec  Spec
		parts []string
	}{
		"missing":         {Spec{Name: "acme", Command: []string{"./nowhere"}}, []string{"./nowhere: no such program"}},
		"another version": {playing("print", "1|2|unix|x|grpc"), []string{"speaks protocol version 2", "| playing print"}},
		"prints first":    {playing("print", "Loading…"), []string{`printed "Loading…" before the handshake`, "| playing print"}},
		"a remote host":   {playing("print", "1|1|tcp|example.invalid:1|grpc"), []string{"nor a loopback address"}},
		"no socket":       {playing("print", "1|1|unix|nowhere|grpc"), []string{"nowhere"}},
		"panics":          {playing("crash"), []string{"exited before the handshake (exit status 2)", "| panic: at the start"}},
		"hangs":           {impatient(playing("silent")), []string{"no handshake within 700ms"}},
		"never accepts":   {impatient(playing("deaf")), []string{"700ms"}},
		"an unknown type": {playing("raw", "tuple"), []string{`say: result: unknown type "tuple"`}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := Start(t.Context(), test.spec)
			wantError(t, err, test.parts...)
		})
	}
}

func TestAnswersOfTheWrongType(t *testing.T) {
	p := start(t, playing("raw", "list"))
	for answer, want := range map[string]string{
		`null`:            "want list, not null",
		`"fine"`:          "want list, not string",
		``:                "not JSON",
		`[] []`:           "not JSON",
		`[{"path": "a"}]`: "item 1: line is missing",
		`[{"path": "a", "line": 1.5, "column": 1, "text": ""}]`: "item 1: line: want int, not float",
	} {
		_, err := p.Call(t.Context(), "say", []any{answer})
		wantError(t, err, "say: answered with the wrong type: "+want, "| playing raw")
	}
}

func TestCancellingIsNoFaultOfTheProvider(t *testing.T) {
	cause := errors.New("interrupted")
	soon := func() context.Context {
		ctx, cancel := context.WithTimeoutCause(t.Context(), 100*time.Millisecond, cause)
		t.Cleanup(cancel)
		return ctx
	}
	if _, err := Start(soon(), playing("silent")); !errors.Is(err, cause) {
		t.Errorf("Start = %v, want the cause", err)
	}
	p := start(t, conforming(t))
	if _, err := p.Call(soon(), "misbehave", []any{"hang"}); !errors.Is(err, cause) {
		t.Errorf("Call = %v, want the cause", err)
	}
	if got := call(t, p, "size", "ab"); got != 2 {
		t.Errorf("the next call gave %v", got)
	}
}

func TestPin(t *testing.T) {
	spec := conforming(t)
	sum, err := source.Digest(spec.Command[0])
	if err != nil {
		t.Fatal(err)
	}
	digest := hex.EncodeToString(sum)
	spec.SHA256 = strings.ToUpper(digest)
	start(t, spec)

	spec.SHA256 = strings.Repeat("0", 64)
	_, err = Start(t.Context(), spec)
	wantError(t, err, "has the SHA-256 "+digest)

	spec.SHA256, spec.Command = digest, append(spec.Command, "script.py")
	_, err = Start(t.Context(), spec)
	wantError(t, err, "not its arguments")
}

func TestVerifyNamesWhatIsWrong(t *testing.T) {
	checks, err := Verify(t.Context(), playing("raw", "bool"))
	var failed []string
	for _, check := range checks {
		if check.Failure != nil {
			failed = append(failed, check.Name)
		}
	}
	want := []string{
		"documents each function", "refuses a request without the token", "refuses an unknown function",
		"reads a request of 8 MB", "say answers with its type",
	}
	if err != nil || !slices.Equal(failed, want) {
		t.Errorf("failed %q with %v, want %q", failed, err, want)
	}
}
