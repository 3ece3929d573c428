package opencode

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isExport(record transcript.Record) bool {
	return strings.HasPrefix(record.Get("info.id").Str, "ses_") || transcript.Has(record, "info.role", "info.sessionID", "parts")
}

// An export reads the output of "opencode export": the session's info, then its messages.
type export struct{ *transcript.Builder }

func newExport(b *transcript.Builder) transcript.Reader { return export{b} }

func (e export) Read(record transcript.Record) {
	info := record.Get("info")
	switch info.Get("role").Str {
	case "user":
		e.At(info.Get("time.created"))
		e.user(record.Get("parts"))
	case "assistant":
		e.At(info.Get("time.created"))
		e.assistant(info, record.Get("parts"))
	default:
		e.SetVersion(info.Get("version").Str)
	}
}

func (export) End() {}

func (e export) user(parts transcript.Record) {
	var texts []string
	for _, part := range parts.Array() {
		if part.Get("type").Str == "text" && !part.Get("synthetic").Bool() {
			texts = append(texts, part.Get("text").Str)
		}
	}
	text := strings.Join(texts, "\n")
	if skill := transcript.InjectedSkill(text); skill != "" {
		// A command stores the skill's body, a paragraph about its folder, and then the arguments.
		_, rest, _ := strings.Cut(text, transcript.SkillHeader)
		_, arguments, _ := strings.Cut(rest, "\n\n")
		text = strings.TrimSpace("/" + skill + " " + arguments)
		e.Load(skill)
	}
	// The CLI puts quotes around an argument that has spaces.
	if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' && strings.Contains(text, " ") {
		if inner := text[1 : len(text)-1]; strings.Count(inner, `"`) == strings.Count(inner, `\"`) {
			text = strings.ReplaceAll(inner, `\"`, `"`)
		}
	}
	e.Prompt(text)
}

func (e export) assistant(info, parts transcript.Record) {
	e.SetModel(info.Get("modelID").Str)
	isSummary, steps := info.Get("summary").Bool(), 0
	for _, part := range parts.Array() {
		kind := part.Get("type").Str
		if kind == "step-finish" {
			steps++
		}
		if kind != "text" || !isSummary {
			readPart(e.Builder, part)
		}
	}
	if used := tokens(info.Get("tokens")); steps == 0 && used > 0 {
		e.Respond(info.Get("id").Str, used)
	}
	e.At(info.Get("time.completed"))
	if failure := info.Get("error"); failure.IsObject() && failure.Get("name").Str != "MessageAbortedError" {
		e.Fail(errorText(failure))
	}
}

// readPart reads a part of a response, which has the same shape in an export and a stream.
func readPart(b *transcript.Builder, part transcript.Record) {
	switch part.Get("type").Str {
	case "text":
		b.At(part.Get("time.start"))
		b.Say(part.Get("text").Str)
	case "tool":
		toolCall(b, part)
	case "step-finish":
		b.Respond(part.Get("id").Str, tokens(part.Get("tokens")))
	}
}

func toolCall(b *transcript.Builder, part transcript.Record) {
	id, name, state := part.Get("callID").Str, part.Get("tool").Str, part.Get("state")
	b.At(state.Get("time.start"))
	if name == "invalid" {
		// A call of an unavailable tool is stored as a completed call of this one, without its arguments.
		b.Result(b.Call(id, cmp.Or(state.Get("input.tool").Str, name), transcript.Record{}), state.Get("input.error").Str, true)
		return
	}
	call := b.Call(id, name, state.Get("input"))
	switch state.Get("status").Str {
	case "completed":
		b.Result(call, state.Get("output").Str, call.Tool == sdk.ToolShell && state.Get("metadata.exit").Int() != 0)
	case "error":
		b.Result(call, state.Get("error").Str, true)
	}
	if call.Tool == sdk.ToolAgent {
		b.Spawn(state.Get("metadata.sessionId").Str)
	}
}

func tokens(usage transcript.Record) int {
	return transcript.Sum(usage, "input", "cache.read", "cache.write", "output", "reasoning")
}

func errorText(failure transcript.Record) string {
	text := cmp.Or(failure.Get("data.message").Str, failure.Get("name").Str)
	return strings.TrimSpace(failure.Get("data.statusCode").String() + " " + text)
}
