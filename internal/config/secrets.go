package config

import (
	"fmt"
	"os"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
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

// teach tells a gate of the kinds of secret that a policy adds, for whichever paths it adds them.
func teach(gate *redact.Gate, policy *engine.Policy) error {
	for _, param := range policy.Params() {
		if param.Pack != "secrets" {
			continue
		}
		for _, value := range policy.Overrides(param) {
			settings, err := secretsWith(policy, param.Name, value)
			if err != nil {
				return err
			}
			if err := gate.Learn(settings); err != nil {
				return policy.Locate(err)
			}
		}
	}
	return nil
}

// secretsWith returns the settings that hold for every path, but for the value of one parameter.
func secretsWith(policy *engine.Policy, name string, value any) (redact.Settings, error) {
	settings, err := Secrets(policy, "")
	if err != nil {
		return settings, err
	}
	text, err := plainjson.Line(map[string]any{name: value})
	if err == nil {
		err = plainjson.Decode(text, &settings)
	}
	if err != nil {
		return settings, fmt.Errorf("the parameters of secrets: %w", err)
	}
	return settings, nil
}
