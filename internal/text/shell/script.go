package shell

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
)

// IsScript reports whether a file's name or its start shows it to be a script, in whatever language.
func IsScript(name string, start []byte) bool {
	ofScripts := []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".ps1", ".cmd", ".bat"}
	return bytes.HasPrefix(start, []byte("#!")) || slices.Contains(ofScripts, strings.ToLower(filepath.Ext(name)))
}
