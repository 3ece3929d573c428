package config

import (
	"os"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/redact"
)

// Secrets returns what to redact for a path: the policy's patterns, and the user's
// environment and home folder.
func Secrets(policy *engine.Policy, path string) (redact.Settings, error) {
	settings := redact.Settings{Environ: os.Environ()}
	settings.Home, _ = os.UserHomeDir() // Without one there is none to hide.
	err := policy.DecodeParams("secrets", path, &settings)
	return settings, err
}
