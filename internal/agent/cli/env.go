package cli

import (
	"cmp"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// An Env is a set of environment variables. On Windows its names are in upper case.
type Env map[string]string

// NewEnv reads entries of the form NAME=value.
func NewEnv(entries []string) Env {
	env := Env{}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		if name != "" {
			env[name] = value
		}
	}
	return env
}

// List is the inverse of [NewEnv].
func (e Env) List() []string {
	entries := make([]string, 0, len(e))
	for name, value := range e {
		entries = append(entries, name+"="+value)
	}
	return entries
}

// Set adds or replaces variables.
func (e Env) Set(variables Env) { maps.Copy(e, variables) }

// Drop removes the variables whose names start with one of the prefixes.
func (e Env) Drop(prefixes ...string) {
	maps.DeleteFunc(e, func(name, _ string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
}

// Home returns the user's home folder.
func (e Env) Home() string {
	if runtime.GOOS == "windows" {
		return e["USERPROFILE"]
	}
	return e["HOME"]
}

// Folder returns the folder that a variable names, or else the given one under the home folder.
func (e Env) Folder(variable, underHome string) string {
	return cmp.Or(e[variable], filepath.Join(e.Home(), filepath.FromSlash(underHome)))
}
