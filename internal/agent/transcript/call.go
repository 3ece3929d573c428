package transcript

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/sdk"
)

// Call adds a tool call, and returns it for a reader that knows more about it.
func (b *Builder) Call(id, name string, input Record) *sdk.Event {
	call := b.add(sdk.Event{Type: sdk.EventToolCall, Name: strings.Clone(name)})
	b.Describe(call, b.format.Tool(name), input)
	b.calls[b.hash(id)], b.unanswered[call] = call, true
	b.ContinueTurn()
	return call
}

// Describe sets the kind and the arguments of a call.
func (b *Builder) Describe(call *sdk.Event, tool string, input Record) {
	call.Tool = tool
	switch value := b.keepValue(input).(type) {
	case map[string]any:
		call.Input = value
	case nil:
		call.Input = map[string]any{}
	default:
		call.Input = map[string]any{"input": value}
	}
	call.Target = target(tool, call.Input)
	if tool == sdk.ToolAskUser {
		call.Questions = questions(input)
	}
}

// DescribePatch makes a patch that only adds files a write, and its first file the target.
func DescribePatch(call *sdk.Event, patch string) {
	call.Tool, call.Target = sdk.ToolEdit, ""
	onlyAdds := true
	for line := range strings.Lines(patch) {
		if action, path, ok := strings.Cut(line, " File: "); ok && strings.HasPrefix(action, "*** ") {
			call.Target = cmp.Or(call.Target, strings.Clone(strings.TrimSpace(path)))
			onlyAdds = onlyAdds && action == "*** Add"
		}
	}
	if onlyAdds && call.Target != "" {
		call.Tool = sdk.ToolWrite
	}
}

// Called returns the last call with an id, or nil.
func (b *Builder) Called(id string) *sdk.Event { return b.calls[b.hash(id)] }

// Result completes a call. A skill loads only here, since a call to load it can
// fail. The call is nil if the transcript lacks it.
func (b *Builder) Result(call *sdk.Event, text string, failed bool) {
	if call == nil {
		b.Lacks("the transcript holds the result of a tool call, and not the call", sdk.PartSteps)
		return
	}
	delete(b.unanswered, call)
	call.Result, call.Cut, call.Failed = b.keep(text, maxResult), b.keepCut(text), failed
	if call.Tool == sdk.ToolSkill && !failed {
		b.Load(call.Target)
	}
}

// Blocks adds the text, calls and results in a message's content, in the shape
// of Anthropic's Messages API. It passes each text to say.
func (b *Builder) Blocks(content Record, say func(string)) {
	if !content.IsArray() {
		say(content.Str)
		return
	}
	for _, block := range content.ForEach {
		switch block.Get("type").Str {
		case "text":
			say(block.Get("text").Str)
		case "tool_use", "server_tool_use":
			b.Call(block.Get("id").Str, block.Get("name").Str, block.Get("input"))
		case "mcp_tool_use":
			b.Call(block.Get("id").Str, "mcp__"+block.Get("server_name").Str+"__"+block.Get("name").Str, block.Get("input"))
		case "tool_result", "mcp_tool_result":
			b.Result(b.Called(block.Get("tool_use_id").Str), Text(block.Get("content")), block.Get("is_error").Bool())
		}
	}
}

// target returns a call's main argument, under whichever key the hosts give it.
func target(tool string, input map[string]any) string {
	var keys []string
	switch tool {
	case sdk.ToolRead, sdk.ToolWrite, sdk.ToolEdit:
		keys = []string{"file_path", "filePath", "absolute_path", "notebook_path", "path"}
	case sdk.ToolShell:
		keys = []string{"command", "cmd"}
	case sdk.ToolSearch:
		keys = []string{"pattern", "query", "dir_path", "path"}
	case sdk.ToolWeb:
		keys = []string{"url", "query", "prompt"}
	case sdk.ToolSkill:
		keys = []string{"skill", "name", "command"}
	case sdk.ToolAgent:
		keys = []string{"description", "task_name", "agent_name", "prompt", "message"}
	}
	for _, key := range keys {
		if text, _ := input[key].(string); text != "" {
			if tool == sdk.ToolSkill {
				return strings.TrimPrefix(text, "/")
			}
			return text
		}
	}
	return ""
}

func questions(input Record) []string {
	asked := input.Get("questions").Array()
	if len(asked) == 0 {
		asked = []Record{input}
	}
	var texts []string
	for _, question := range asked {
		for _, text := range []Record{question.Get("question"), question.Get("title"), question} {
			if text.Str != "" {
				texts = append(texts, strings.Clone(text.Str))
				break
			}
		}
	}
	return texts
}
