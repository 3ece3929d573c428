package provider

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// baseEnv returns what any program needs in order to run, and holds no secret.
func baseEnv() []string {
	names := []string{
		"PATH", "HOME", "TMPDIR", "LANG", "LC_*", "TZ",
		"SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool { return !listed(variable, names) })
}

// grantedEnv returns the variables that are declared, allowed and set.
func grantedEnv(declared, allowed []string) [][]byte {
	var granted [][]byte
	for _, variable := range os.Environ() {
		if listed(variable, declared) && listed(variable, allowed) {
			granted = append(granted, []byte(variable))
		}
	}
	return granted
}

// listed reports whether one of the patterns names a NAME=value pair.
func listed(variable string, patterns []string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return name != "" && slices.ContainsFunc(patterns, func(pattern string) bool {
		if runtime.GOOS == "windows" {
			name, pattern = strings.ToUpper(name), strings.ToUpper(pattern)
		}
		prefix, open := strings.CutSuffix(pattern, "*")
		return name == pattern || open && strings.HasPrefix(name, prefix)
	})
}
