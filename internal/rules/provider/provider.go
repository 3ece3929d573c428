// Package provider runs a provider in a process of its own and calls its functions.
// Whatever that process does, each operation ends within a deadline, and a fault
// becomes an [*Error] that names the provider.
package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-plugin"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/sdk"
)

const (
	// ProgramPrefix and a provider's name make the name of its program on PATH.
	ProgramPrefix = "skillcheck-provider-"
	// DefaultTimeout is the Timeout of a [Spec] that sets none.
	DefaultTimeout = 10 * time.Second
)

// A Spec says how to start a provider.
type Spec struct {
	// Name is what expressions and messages call it.
	Name string
	// Command is the program and its arguments.
	Command []string
	// Dir is its working directory, and what a relative program is found from.
	Dir string
	// SHA256, if set, is the hexadecimal digest that the program must have.
	SHA256 string
	// Settings are passed to it at the start.
	Settings map[string]any
	// AllowEnv names the variables that it gets if it declares them. A final * stands for any ending.
	AllowEnv []string
	// Timeout limits the start and each call.
	Timeout time.Duration
}

// A Provider is a running provider. It is safe for concurrent use.
type Provider struct {
	spec      Spec
	child     *child
	client    *plugin.Client
	service   protocol.ProviderClient
	functions []Function
	env       []string
	// lost is the fault that ended the process. Every later call returns it at once.
	lost atomic.Pointer[Error]
	// faults holds the first [*Error] with each cause.
	faults sync.Map
}

// Start starts and configures a provider. The context governs only the start.
func Start(ctx context.Context, spec Spec) (*Provider, error) {
	p, err := launch(ctx, spec)
	if err != nil {
		return nil, err
	}
	if err := p.configure(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Describe returns a provider's functions and the variables that it declares. It does
// not configure the provider, so it needs no settings.
func Describe(ctx context.Context, spec Spec) (functions []Function, env []string, err error) {
	p, err := launch(ctx, spec)
	if err != nil {
		return nil, nil, err
	}
	p.Close()
	return p.functions, p.env, nil
}

// launch starts a provider and reads its description.
func launch(ctx context.Context, spec Spec) (*Provider, error) {
	spec.Timeout = cmp.Or(spec.Timeout, DefaultTimeout)
	p := &Provider{spec: spec, child: newChild(ctx, spec)}
	if err := p.connect(ctx); err != nil {
		p.Close()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, p.fault(err)
	}
	if err := p.describe(ctx); err != nil {
		p.Close()
		return nil, err
	}
	p.child.removeSocket()
	return p, nil
}

func (p *Provider) describe(ctx context.Context) error {
	description, err := request(ctx, p, "describing itself", p.service.Describe, &protocol.DescribeRequest{})
	if err != nil {
		return err
	}
	p.env = description.Env
	p.functions, err = functionsOf(description)
	if err != nil {
		return p.fault(fmt.Errorf("its description is not valid: %w", err))
	}
	return nil
}

func (p *Provider) configure(ctx context.Context) error {
	settings, err := protocol.Encode(p.spec.Settings)
	if err != nil {
		return p.fault(fmt.Errorf("settings: %w", err))
	}
	_, err = request(ctx, p, "setting up", p.service.Configure,
		&protocol.Configuration{Settings: settings, Env: grantedEnv(p.env, p.spec.AllowEnv)})
	return err
}

// Functions returns the provider's functions in the order of its description.
func (p *Provider) Functions() []Function { return p.functions }

// Call calls a function and returns a value of exactly its Result type. An argument
// may be any value whose JSON fits the parameter. A call that outlasts the Timeout
// ends the provider, so that a thousand skills do not each wait for it.
func (p *Provider) Call(ctx context.Context, name string, args []any) (any, error) {
	i := slices.IndexFunc(p.functions, func(f Function) bool { return f.Name == name })
	if i < 0 {
		return nil, p.refusal(fmt.Errorf("it has no function %q", name))
	}
	f := p.functions[i]
	encoded, err := f.encode(args)
	if err != nil {
		return nil, p.refusal(fmt.Errorf("%s: %w", name, err))
	}
	reply, err := request(ctx, p, name, p.service.Call, &protocol.CallRequest{Function: name, Args: encoded})
	if err != nil {
		return nil, err
	}
	result, err := protocol.Decode(reply.Result, f.Result)
	if err != nil {
		return nil, p.fault(fmt.Errorf("%s: answered with the wrong type: %w", name, err))
	}
	items, _ := result.Interface().([]sdk.Item)
	if i := slices.IndexFunc(items, func(item sdk.Item) bool { return filepath.IsAbs(item.Path) }); i >= 0 {
		return nil, p.fault(fmt.Errorf("%s: answered with the absolute path %s, and an item's path is relative", name, items[i].Path))
	}
	return result.Interface(), nil
}

func (f Function) encode(args []any) ([][]byte, error) {
	if len(args) != len(f.Params) {
		return nil, fmt.Errorf("want %d arguments, not %d", len(f.Params), len(args))
	}
	encoded := make([][]byte, len(args))
	for i, param := range f.Params {
		var err error
		encoded[i], err = protocol.Encode(args[i])
		if err == nil && reflect.TypeOf(args[i]) != param.Type {
			_, err = protocol.Decode(encoded[i], param.Type)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", param.Name, err)
		}
	}
	return encoded, nil
}

// Close ends the provider and everything that it started.
func (p *Provider) Close() {
	p.lost.CompareAndSwap(nil, &Error{Provider: p.spec.Name, Cause: errors.New("it has been stopped")})
	p.child.stop() // First, since go-plugin would wait for ever on a frozen process.
	if p.client != nil {
		p.client.Kill()
	}
}
