package agenttest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

// A Host names a CLI. Its methods return calls of that CLI's own tools, with paths relative to the
// workspace.
type Host string

type object = map[string]any

// Say returns a response that ends a turn.
func Say(text string) modelapi.Response { return modelapi.Response{Text: text} }

// Use returns a response that calls tools.
func Use(calls ...modelapi.Call) modelapi.Response { return modelapi.Response{Calls: calls} }

// Model returns a model's name that the host accepts.
func (h Host) Model() string {
	return map[Host]string{"claude": "claude-sonnet-4-6", "codex": "gpt-6.3-astra", "gemini": "gemini-2.5-pro",
		"opencode": "scripted/scripted", "qwen": "qwen3-coder-plus"}[h]
}

// Skill loads a skill.
func (h Host) Skill(name string) modelapi.Call {
	if h == "codex" {
		return h.Read(".agents/skills/" + name + "/SKILL.md")
	}
	return map[Host]modelapi.Call{
		"claude":   {Name: "Skill", Input: object{"skill": name}},
		"gemini":   {Name: "activate_skill", Input: object{"name": name}},
		"opencode": {Name: "skill", Input: object{"name": name}},
		"qwen":     {Name: "skill", Input: object{"skill": name}},
	}[h]
}

// Read reads a file.
func (h Host) Read(path string) modelapi.Call {
	path = Workspace + "/" + path
	return map[Host]modelapi.Call{
		"claude":   {Name: "Read", Input: object{"file_path": path}},
		"codex":    h.Shell("cat " + path),
		"gemini":   {Name: "read_file", Input: object{"file_path": path}},
		"opencode": {Name: "read", Input: object{"filePath": path}},
		"qwen":     {Name: "read_file", Input: object{"file_path": path}},
	}[h]
}

// Write creates a file whose content ends with a line break.
func (h Host) Write(path, content string) modelapi.Call {
	path = Workspace + "/" + path
	added := "+" + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\n+")
	patch := "*** Begin Patch\n*** Add File: " + path + "\n" + added + "\n*** End Patch\n"
	return map[Host]modelapi.Call{
		"claude":   {Name: "Write", Input: object{"file_path": path, "content": content}},
		"codex":    {Name: "exec", Input: "text(await tools.apply_patch(" + strconv.Quote(patch) + "));"},
		"gemini":   {Name: "write_file", Input: object{"file_path": path, "content": content}},
		"opencode": {Name: "write", Input: object{"filePath": path, "content": content}},
		"qwen":     {Name: "write_file", Input: object{"file_path": path, "content": content}},
	}[h]
}

// Shell runs a command.
func (h Host) Shell(command string) modelapi.Call {
	return map[Host]modelapi.Call{
		"claude":   {Name: "Bash", Input: object{"command": command}},
		"codex":    {Name: "exec", Input: fmt.Sprintf("text((await tools.exec_command({cmd: %q})).output);", command)},
		"gemini":   {Name: "run_shell_command", Input: object{"command": command}},
		"opencode": {Name: "bash", Input: object{"command": command, "description": "Run a command"}},
		"qwen":     {Name: "run_shell_command", Input: object{"command": command}},
	}[h]
}

// Delegate returns the responses that give a task to a sub-agent and wait for it.
func (h Host) Delegate(task string) []modelapi.Response {
	inForeground := object{"description": "Do a part", "prompt": task, "subagent_type": "general-purpose", "run_in_background": false}
	return map[Host][]modelapi.Response{
		"claude": {Use(modelapi.Call{Name: "Agent", Input: inForeground})},
		"codex": {
			Use(modelapi.Call{Name: "spawn_agent", Namespace: "collaboration", Input: object{"task_name": "part", "message": task, "fork_turns": "none"}}),
			Use(modelapi.Call{Name: "wait_agent", Namespace: "collaboration", Input: object{"timeout_ms": 60000}}),
		},
		"gemini":   {Use(modelapi.Call{Name: "invoke_agent", Input: object{"agent_name": "generalist", "prompt": task}})},
		"opencode": {Use(modelapi.Call{Name: "task", Input: object{"description": "Do a part", "prompt": task, "subagent_type": "general"}})},
		"qwen":     {Use(modelapi.Call{Name: "agent", Input: inForeground})},
	}[h]
}
