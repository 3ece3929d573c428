package shell

import (
	"bytes"
	"path/filepath"
	"slices"
)

// IsScript reports whether a file's name or its start shows it to be a script, in whatever language.
func IsScript(name string, start []byte) bool {
	ofScripts := []string{".sh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".ps1"}
	return bytes.HasPrefix(start, []byte("#!")) || slices.Contains(ofScripts, filepath.Ext(name))
}
