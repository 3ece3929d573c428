package result

import "slices"

// PluginList is the result of "plugin list".
type PluginList struct {
	Version   int      `json:"version"`
	Providers []Plugin `json:"providers"`
}

// A Plugin is a provider and what it offers, or why it could not say.
type Plugin struct {
	Name string `json:"name"`
	// Origin is the command that starts it, or "built-in".
	Origin    string           `json:"origin,omitempty"`
	Env       []string         `json:"env,omitempty"`
	Functions []PluginFunction `json:"functions,omitempty"`
	Error     string           `json:"error,omitempty"`
}

// A PluginFunction is a function of a [Plugin].
type PluginFunction struct {
	Signature string `json:"signature"`
	Doc       string `json:"doc"`
}

// ExitCode implements [Document].
func (l *PluginList) ExitCode(bool) int {
	if slices.ContainsFunc(l.Providers, func(p Plugin) bool { return p.Error != "" }) {
		return ExitTrouble
	}
	return ExitPassed
}

// PluginVerify is the result of "plugin verify".
type PluginVerify struct {
	Version int           `json:"version"`
	Path    string        `json:"path"`
	Checks  []PluginCheck `json:"checks"`
}

// A PluginCheck is one demand of the protocol.
type PluginCheck struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	// Detail is the failure, or what a passed check could not see.
	Detail string `json:"detail,omitempty"`
}

// Failures returns the number of checks that failed.
func (v *PluginVerify) Failures() int {
	return len(slices.DeleteFunc(slices.Clone(v.Checks), func(c PluginCheck) bool { return c.Passed }))
}

// ExitCode implements [Document].
func (v *PluginVerify) ExitCode(bool) int {
	if v.Failures() > 0 {
		return ExitFailed
	}
	return ExitPassed
}

// PluginNew is the result of "plugin new".
type PluginNew struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
	// Next holds the commands that build and try the provider.
	Next []string `json:"next"`
}

// ExitCode implements [Document].
func (*PluginNew) ExitCode(bool) int { return ExitPassed }
