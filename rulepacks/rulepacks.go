// Package rulepacks holds the built-in packs.
package rulepacks

import "embed"

// FS holds a file NAME.toml for each built-in pack.
//
//go:embed *.toml
var FS embed.FS
