package codex

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
)

// disableMCPServers returns a setting for each of the user's servers.
func disableMCPServers(r *cli.Run) []string {
	var config struct {
		Servers map[string]any `toml:"mcp_servers"`
	}
	_, _ = toml.DecodeFile(filepath.Join(homeFolder(r), "config.toml"), &config) // Codex reports a broken file.
	var settings []string
	for name := range config.Servers {
		settings = append(settings, "mcp_servers."+name+".enabled=false")
	}
	return settings
}

// disableUserSkills returns a TOML table for each skill of the user's, since no setting turns off
// a whole folder.
func disableUserSkills(r *cli.Run) string {
	var tables []string
	for _, dir := range []string{filepath.Join(r.Env.Home(), ".agents", "skills"), filepath.Join(homeFolder(r), "skills")} {
		for _, path := range skillFiles(dir, 6) {
			quoted, _ := json.Marshal(path)
			tables = append(tables, fmt.Sprintf("{path=%s,enabled=false}", quoted))
		}
	}
	return strings.Join(tables, ",")
}

// skillFiles looks where Codex does: through links, some levels down, and not in hidden folders.
func skillFiles(dir string, depth int) []string {
	var paths []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.Name() == "SKILL.md":
			paths = append(paths, path)
		case depth > 0 && entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0 && !strings.HasPrefix(entry.Name(), "."):
			paths = append(paths, skillFiles(path, depth-1)...)
		}
	}
	return paths
}
