package gemini

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

// formats returns Gemini CLI's saved session and its headless stream.
func formats() []transcript.Format {
	return []transcript.Format{
		{Agent: hostName, Recognize: isSession, NewReader: newSession, Tool: tool, Subagents: subagentFiles, Saved: savedSessions},
		{Agent: hostName, Recognize: isStream, NewReader: newStream, Tool: tool},
	}
}

func tool(name string) string {
	switch name {
	case "read_file", "read_many_files":
		return sdk.ToolRead
	case "write_file":
		return sdk.ToolWrite
	case "replace":
		return sdk.ToolEdit
	case "run_shell_command":
		return sdk.ToolShell
	case "grep_search", "search_file_content", "glob", "list_directory":
		return sdk.ToolSearch
	case "web_fetch", "google_web_search":
		return sdk.ToolWeb
	case "activate_skill":
		return sdk.ToolSkill
	case "ask_user":
		return sdk.ToolAskUser
	case "invoke_agent", "delegate_to_agent", "codebase_investigator":
		return sdk.ToolAgent
	}
	return sdk.ToolOther
}

func subagentFiles(path string, sessionIDs []string) []string {
	var files []string
	for _, id := range sessionIDs {
		files = append(files, transcript.Glob(filepath.Join(filepath.Dir(path), id), "*.jsonl", "*.json")...)
	}
	return files
}

// savedSessions looks in the folder named by the hash of the project's path,
// which older versions use, and in any whose marker file names the project.
func savedSessions(home, project string) []string {
	root := filepath.Join(transcript.HostDir("GEMINI_CLI_HOME", home, ""), ".gemini", "tmp")
	hash := sha256.Sum256([]byte(project))
	var sessions []string
	for _, dir := range transcript.Glob(root, "*") {
		marker, _ := os.ReadFile(filepath.Join(dir, ".project_root")) // Older folders have none.
		if filepath.Base(dir) == hex.EncodeToString(hash[:]) || transcript.SamePath(strings.TrimSpace(string(marker)), project) {
			sessions = append(sessions, transcript.Glob(dir, "chats/session-*.json*")...)
		}
	}
	return sessions
}
