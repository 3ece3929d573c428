package provider

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// maxTempDirBytes leaves room for a socket, whose whole path is limited to 104 bytes.
const maxTempDirBytes = 60

// connect starts the process and opens the connection to it.
func (p *Provider) connect(ctx context.Context) error {
	program, err := findProgram(p.spec)
	if err != nil {
		return err
	}
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  protocol.Handshake(),
		Plugins:          protocol.Plugins(nil),
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Logger:           hclog.NewNullLogger(),
		SkipHostEnv:      true,
		StartTimeout:     p.spec.Timeout,
		SyncStderr:       &p.child.stderr,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketParent()},
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithIdleTimeout(0), // There is no socket left to dial again.
			grpc.WithStaticStreamWindowSize(protocol.WindowBytes), grpc.WithStaticConnWindowSize(protocol.WindowBytes),
		},
		RunnerFunc: func(_ hclog.Logger, template *exec.Cmd, socketDir string) (runner.Runner, error) {
			p.child.socketDir = socketDir
			p.child.cmd = exec.Command(program, p.spec.Command[1:]...)
			p.child.cmd.Dir = p.spec.Dir
			p.child.cmd.Env = append(append(baseEnv(), template.Env...), protocol.TokenVar+"="+p.child.token)
			return p.child, nil
		},
	})
	if _, err := p.client.Start(); err != nil {
		return err
	}
	// go-plugin connects with no deadline. Ending the process is what interrupts it.
	limited, cancel := context.WithTimeout(ctx, p.spec.Timeout)
	defer cancel()
	spare := context.AfterFunc(limited, p.child.stop)
	connection, err := p.client.Client()
	if !spare() {
		return fmt.Errorf("it accepted no connection within %s of its handshake", p.spec.Timeout)
	}
	if err != nil {
		return err
	}
	service, err := connection.Dispense("provider")
	if err != nil {
		return err
	}
	p.service = service.(protocol.ProviderClient)
	return nil
}

func socketParent() string {
	dir, err := filepath.Abs(os.TempDir())
	if runtime.GOOS != "windows" && (err != nil || len(dir) > maxTempDirBytes || strings.ContainsAny(dir, "|\n")) {
		return "/tmp"
	}
	return dir
}

// checkHandshake says in a provider author's terms what is wrong with the first line
// of stdout. The messages of go-plugin speak of architectures and recompiling.
func checkHandshake(line string) error {
	parts := strings.Split(line, "|")
	if len(parts) < 5 || parts[0] != strconv.Itoa(plugin.CoreProtocolVersion) {
		printed := source.Shorten(line, 120)
		return fmt.Errorf("it printed %q before the handshake; a provider must print to stderr until it serves", printed)
	}
	version, network, address, transport := parts[1], parts[2], parts[3], parts[4]
	if version != strconv.Itoa(protocol.Version) {
		return fmt.Errorf("it speaks protocol version %s, and this skillcheck speaks version %d; update the older of the two",
			version, protocol.Version)
	}
	if transport != string(plugin.ProtocolGRPC) {
		return fmt.Errorf("its handshake offers %q, not grpc", transport)
	}
	if at, err := netip.ParseAddrPort(address); network != "unix" && (network != "tcp" || err != nil || !at.Addr().IsLoopback()) {
		return fmt.Errorf("its handshake offers %s %q, which is neither a Unix socket nor a loopback address", network, address)
	}
	return nil
}
