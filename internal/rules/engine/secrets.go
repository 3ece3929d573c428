package engine

import (
	"fmt"

	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// secretsPack is the pack whose parameters say what a secret is.
const secretsPack = "secrets"

// Teach tells a gate of the kinds of secret that the policy adds, for whichever paths it adds
// them, and of the secrets among the settings of its providers, which those may repeat.
func (p *Policy) Teach(gate *redact.Gate) error {
	for _, param := range p.Params() {
		if param.Pack != secretsPack || !param.Builtin {
			continue
		}
		for _, value := range p.Overrides(param) {
			settings, err := p.secretsWith(param.Name, value)
			if err != nil {
				return err
			}
			if err := gate.Learn(settings); err != nil {
				return p.Locate(err)
			}
		}
	}
	for _, table := range p.host.tables {
		if text, err := plainjson.Line(table.settings); err == nil { // What is no JSON reaches no provider.
			gate.Notice(text)
		}
	}
	return nil
}

// secretsWith returns the settings that hold for every path, but for the value of one parameter.
func (p *Policy) secretsWith(name string, value any) (redact.Settings, error) {
	var settings redact.Settings
	if err := p.DecodeParams(secretsPack, "", &settings); err != nil {
		return settings, err
	}
	settings.KeepBuiltinCredentials()
	text, err := plainjson.Line(map[string]any{name: value})
	if err == nil {
		err = plainjson.Decode(text, &settings)
	}
	if err != nil {
		return settings, fmt.Errorf("the parameters of secrets: %w", err)
	}
	return settings, nil
}
