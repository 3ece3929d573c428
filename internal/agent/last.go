package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/sdk"
)

// LastSession returns the newest file in which any host has saved a
// conversation held in projectDir. Sessions without a prompt are passed over.
func LastSession(projectDir string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot look for saved sessions: %w", err)
	}
	project, err := filepath.Abs(projectDir)
	if err != nil {
		return "", err
	}
	for _, path := range savedSessions(home, project) {
		trace, _, err := ReadTrace(path)
		if err == nil && slices.ContainsFunc(trace.Events, func(e sdk.Event) bool { return e.Type == sdk.EventUser }) {
			return path, nil
		}
	}
	return "", fmt.Errorf("no agent has saved a session for %s; name the transcript file "+
		`(for OpenCode, write one with "opencode export")`, project)
}

// savedSessions returns a project's session files, newest first.
func savedSessions(home, dir string) []string {
	spellings := []string{dir}
	if resolved, err := project.RealPath(dir); err == nil && resolved != dir {
		spellings = append(spellings, resolved)
	}
	var paths []string
	changed := map[string]time.Time{}
	for _, format := range formats() {
		if format.Saved == nil {
			continue
		}
		for _, spelling := range spellings {
			for _, path := range format.Saved(home, spelling) {
				if info, err := os.Stat(path); err == nil {
					paths = append(paths, path)
					changed[path] = info.ModTime()
				}
			}
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return paths
}
