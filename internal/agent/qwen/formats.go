package qwen

import (
	"path/filepath"
	"runtime"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

// formats returns Qwen Code's saved session and its headless stream.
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
	case "edit", "replace", "notebook_edit":
		return sdk.ToolEdit
	case "run_shell_command":
		return sdk.ToolShell
	case "grep_search", "search_file_content", "glob", "list_directory":
		return sdk.ToolSearch
	case "web_fetch", "web_search":
		return sdk.ToolWeb
	case "skill":
		return sdk.ToolSkill
	case "ask_user_question":
		return sdk.ToolAskUser
	case "agent", "task":
		return sdk.ToolAgent
	}
	return sdk.ToolOther
}

func subagentFiles(path string, sessionIDs []string) []string {
	var files []string
	for _, id := range sessionIDs {
		files = append(files, transcript.Glob(filepath.Join(path, "..", "..", "subagents", id), "agent-*.jsonl")...)
	}
	return files
}

func savedSessions(home, project string) []string {
	if runtime.GOOS == "windows" {
		project = strings.ToLower(project)
	}
	dir := filepath.Join(transcript.HostDir("QWEN_HOME", home, ".qwen"), "projects", transcript.ProjectKey(project))
	return transcript.Glob(dir, "chats/*.jsonl")
}
