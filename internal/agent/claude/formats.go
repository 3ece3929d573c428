package claude

import (
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

// formats returns Claude Code's saved session and its headless stream.
func formats() []transcript.Format {
	return []transcript.Format{
		{Agent: hostName, Recognize: isSession, NewReader: newSession, Tool: tool, Subagents: subagentFiles, Saved: savedSessions},
		{Agent: hostName, Recognize: isStream, NewReader: newStream, Tool: tool},
	}
}

func tool(name string) string {
	switch name {
	case "Read", "NotebookRead":
		return sdk.ToolRead
	case "Write":
		return sdk.ToolWrite
	case "Edit", "MultiEdit", "NotebookEdit":
		return sdk.ToolEdit
	case "Bash", "PowerShell":
		return sdk.ToolShell
	case "Grep", "Glob", "LS":
		return sdk.ToolSearch
	case "WebFetch", "WebSearch", "web_search", "web_fetch":
		return sdk.ToolWeb
	case "Skill":
		return sdk.ToolSkill
	case "AskUserQuestion":
		return sdk.ToolAskUser
	case "Agent", "Task":
		return sdk.ToolAgent
	}
	return sdk.ToolOther
}

func subagentFiles(path string, ids []string) []string {
	files := transcript.Glob(strings.TrimSuffix(path, ".jsonl"), "subagents/agent-*.jsonl", "subagents/*/*/agent-*.jsonl")
	for _, id := range ids {
		// Version 2.0 kept them beside the session, and a renamed session still has its folder.
		files = append(files, transcript.Glob(filepath.Dir(path), "agent-"+id+".jsonl", id+"/subagents/agent-*.jsonl")...)
	}
	return files
}

func savedSessions(home, project string) []string {
	dir := filepath.Join(transcript.HostDir("CLAUDE_CONFIG_DIR", home, ".claude"), "projects", transcript.ProjectKey(project))
	var sessions []string
	for _, file := range transcript.Glob(dir, "*.jsonl") {
		if !strings.HasPrefix(filepath.Base(file), "agent-") {
			sessions = append(sessions, file)
		}
	}
	return sessions
}

// respond reads a record of type assistant, and reports whether the model wrote it.
func respond(b *transcript.Builder, record transcript.Record) bool {
	message := record.Get("message")
	model := message.Get("model").Str
	if model == "<synthetic>" {
		text := transcript.Text(message.Get("content"))
		if record.Get("isApiErrorMessage").Bool() || record.Get("error").Str != "" || strings.HasPrefix(text, "API Error") {
			b.Fail(text)
		}
		return false
	}
	b.SetModel(model)
	// Each block of a response is a record that repeats the usage, and the last is the most complete.
	b.Respond(message.Get("id").Str, tokens(message.Get("usage")))
	b.Blocks(message.Get("content"), b.Say)
	return true
}

func tokens(usage transcript.Record) int {
	return transcript.Sum(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")
}

// injected reports whether the CLI, and not the user, wrote a text of a user record.
func injected(text string) bool {
	return transcript.StartsWith(text, "[Request interrupted by user", "<local-command-", "<bash-", "<ide_",
		"<task-notification>", "<system-reminder>", "<user-prompt-submit-hook>", transcript.SkillHeader)
}
