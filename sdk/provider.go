// Package sdk turns ordinary Go functions into a provider: a program whose
// functions the expressions of a skillcheck pack can call.
//
// List the functions in a [Provider], each wrapped by [Func], and pass it to
// [Serve] from main. [Call] runs one in a test, with no process. The command
// "skillcheck plugin new NAME --lang go" writes all of that, and a pack.
package sdk

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/protocol"
)

// A Provider is a set of functions and what they need.
type Provider struct {
	// Functions are what expressions can call. Several calls may run at once.
	Functions []Function
	// Settings, if not nil, points to a struct that receives the pack's
	// [provider.NAME.settings] by the rules of encoding/json, before any call.
	// What the struct holds beforehand is the default. An unknown key is an error.
	Settings any
	// Env names the environment variables that the provider reads. A final * stands
	// for any ending. Those that the user allows are set before Setup runs.
	Env []string
	// Setup, if not nil, runs once before the first call, with Settings and Env in place.
	Setup func(context.Context) error
}

// Call runs a function of p as skillcheck would, but in this process: arguments and
// result are encoded, checked and decoded. It is for tests, and does not run Setup.
func Call[Result any](ctx context.Context, p Provider, name string, args ...any) (Result, error) {
	var result Result
	if _, err := p.describe(); err != nil {
		return result, err
	}
	encoded := make([][]byte, len(args))
	for i, arg := range args {
		var err error
		encoded[i], err = protocol.Encode(arg)
		if err != nil {
			return result, err
		}
	}
	reply, err := p.call(ctx, name, encoded)
	if err != nil {
		return result, err
	}
	value, err := protocol.Decode(reply, reflect.TypeFor[Result]())
	if err != nil {
		return result, fmt.Errorf("the result of %s: %w", name, err)
	}
	reflect.ValueOf(&result).Elem().Set(value)
	return result, nil
}

func (p Provider) describe() (*protocol.Description, error) {
	description := &protocol.Description{Env: p.Env}
	var names []string
	for _, f := range p.Functions {
		described, err := f.describe()
		if err != nil {
			return nil, fmt.Errorf("function %s: %w", f.name, err)
		}
		description.Functions = append(description.Functions, described)
		names = append(names, f.name)
	}
	return description, protocol.CheckNames(names)
}

func (p Provider) configure(ctx context.Context, settings []byte) error {
	target := p.Settings
	if target == nil {
		target = &struct{}{}
	}
	decoder := json.NewDecoder(bytes.NewReader(settings))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(target); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("setting %s: want %s, not %s", strings.ToLower(wrong.Field), wrong.Type, wrong.Value)
		}
		return errors.New(strings.Replace(err.Error(), "json: unknown field", "unknown setting", 1))
	}
	if p.Setup == nil {
		return nil
	}
	return p.Setup(ctx)
}

func (p Provider) call(ctx context.Context, name string, args [][]byte) ([]byte, error) {
	i := slices.IndexFunc(p.Functions, func(f Function) bool { return f.name == name })
	if i < 0 {
		return nil, fmt.Errorf("unknown function %q", name)
	}
	return p.Functions[i].call(ctx, args)
}
