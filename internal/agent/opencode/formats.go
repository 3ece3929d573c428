package opencode

import (
	"path/filepath"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

// formats returns the output of "opencode export" and OpenCode's headless
// stream. The sessions themselves are in a database, which is not read.
func formats() []transcript.Format {
	return []transcript.Format{
		{Agent: hostName, Recognize: isExport, NewReader: newExport, Tool: tool, Subagents: subagentFiles},
		{Agent: hostName, Recognize: isStream, NewReader: newStream, Tool: tool},
	}
}

func tool(name string) string {
	switch name {
	case "read":
		return sdk.ToolRead
	case "write":
		return sdk.ToolWrite
	case "edit", "multiedit", "patch", "apply_patch":
		return sdk.ToolEdit
	case "bash":
		return sdk.ToolShell
	case "grep", "glob", "list":
		return sdk.ToolSearch
	case "webfetch", "websearch", "codesearch":
		return sdk.ToolWeb
	case "skill":
		return sdk.ToolSkill
	case "question":
		return sdk.ToolAskUser
	case "task":
		return sdk.ToolAgent
	}
	return sdk.ToolOther
}

// subagentFiles finds the sub-agents that were exported beside their parent, each as <session id>.json.
func subagentFiles(path string, sessionIDs []string) []string {
	var files []string
	for _, id := range sessionIDs {
		files = append(files, transcript.Glob(filepath.Dir(path), id+".json")...)
	}
	return files
}
