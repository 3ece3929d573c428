package config

import (
	"os"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// Secrets returns what to redact for a path: the policy's patterns, and the user's
// environment and home folder.
func Secrets(policy *engine.Policy, path string) (redact.Settings, error) {
	settings := redact.Settings{Environ: os.Environ()}
	settings.Home, _ = os.UserHomeDir() // Without one there is none to hide.
	if err := policy.DecodeParams("secrets", path, &settings); err != nil {
		return settings, err
	}
	settings.KeepBuiltinCredentials()
	return settings, nil
}

// gate returns the caller's gate, or else one for the process's environment.
func (o Options) gate() *redact.Gate {
	if o.Gate != nil {
		return o.Gate
	}
	return redact.NewGate(os.Environ())
}
