// Package protocol is what skillcheck and the Go SDK share: the stubs of
// provider.proto, and the handshake and names that go with them.
package protocol

//go:generate go run ./stubgen

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

const (
	// Version changes only when an older provider can no longer work.
	Version = 1
	// TokenVar is the variable that holds a secret for one run of a provider.
	// Each request repeats it under TokenKey, so that other users of the machine
	// cannot call a provider that listens on TCP, as those on Windows do.
	TokenVar = "SKILLCHECK_PROVIDER_TOKEN"
	// TokenKey is the metadata key of the secret in TokenVar.
	TokenKey = "skillcheck-token"
	// MaxMessageBytes limits a request and a reply. It is sized for a long trace.
	MaxMessageBytes = 256 << 20
	// WindowBytes fixes the flow-control window, which spares each call the ping that sizes it.
	WindowBytes = 4 << 20
)

// The values of [Type.Kind].
const (
	KindString = "string"
	KindInt    = "int"
	KindFloat  = "float"
	KindBool   = "bool"
	KindAny    = "any"
	KindList   = "list"
	KindMap    = "map"
	KindObject = "object"
	KindItem   = "item"
	KindSkill  = "skill"
	KindTrace  = "trace"
)

// Handshake returns what go-plugin compares when a provider starts.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: Version, MagicCookieKey: "SKILLCHECK_PROVIDER", MagicCookieValue: "1"}
}

// Plugins returns the one service for go-plugin to carry. The host passes nil.
func Plugins(server ProviderServer) plugin.PluginSet {
	return plugin.PluginSet{"provider": &service{server: server}}
}

type service struct {
	plugin.NetRPCUnsupportedPlugin
	server ProviderServer
}

func (s *service) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	RegisterProviderServer(server, s.server)
	return nil
}

func (*service) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return NewProviderClient(conn), nil
}

// CheckNames reports the first of names that an expression could not spell
// after a dot, or that occurs twice.
func CheckNames(names []string) error {
	for i, name := range names {
		foreign := strings.ContainsFunc(name, func(r rune) bool {
			return r != '_' && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
		})
		if name == "" || foreign || name[0] <= '9' {
			return fmt.Errorf("the name %q is not valid: use ASCII letters, digits and _, with no digit first", name)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the name %q is used twice", name)
		}
	}
	return nil
}
