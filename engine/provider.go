package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/skillcheck/skillcheck/internal/expression"
)

// ErrProvider is in the chain of an error that is a provider's failure, and no mistake in a pack.
var ErrProvider = errors.New("provider failed")

// Providers says where the providers that packs require come from.
type Providers struct {
	// Paths maps a provider's name to the program that the user named for it.
	Paths map[string]string
	// Trust lets a pack name a program.
	Trust bool
}

type providerHost struct{}

// addProviders checks a pack's [provider] tables.
func (p *Policy) addProviders(*loadedPack) error { return nil }

// providerFunction starts a provider if need be, and returns one of its functions.
func (p *Policy) providerFunction(_ context.Context, provider, _ string) (*expression.Function, error) {
	return nil, fmt.Errorf("%w: %s is not available", ErrProvider, provider)
}

// Close ends the providers that were started.
func (p *Policy) Close() {}
