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
	isSummary := info.Get("summary").Bool()
	step := step{Builder: e.Builder}
	steps := 0
	for _, part := range parts.Array() {
		kind := part.Get("type").Str
		if kind == "step-finish" {
			steps++
		}
		if kind != "text" || !isSummary {
			step.read(part)
		}
	}
	if used := tokens(info.Get("tokens")); steps == 0 && used > 0 {
		e.Respond(info.Get("id").Str, used)
	}
	e.At(info.Get("time.completed"))
	switch failure := info.Get("error"); {
	case failure.Get("name").Str == "MessageAbortedError":
		e.EndTurn()
	case failure.IsObject():
		e.Fail(errorText(failure))
	case steps == 0 && transcript.Has(info, "time.completed"): // A command that the user ran has no step.
		e.EndTurn()
	}
}

// A step reads the parts of a response, which have the same shape in an export and a stream.
type step struct {
	*transcript.Builder
	refused bool // the user refused a call, after which OpenCode does not go on
}

func (s *step) read(part transcript.Record) {
	switch part.Get("type").Str {
	case "step-start":
		s.refused = false
		s.ContinueTurn()
	case "text":
		s.At(part.Get("time.start"))
		s.Say(part.Get("text").Str)
	case "tool":
		toolCall(s.Builder, part)
		if transcript.StartsWith(strings.TrimPrefix(part.Get("state.error").Str, "Error:"), refusals...) {
			s.refused = true
		}
	case "step-finish":
		s.Respond(part.Get("id").Str, tokens(part.Get("tokens")))
		if part.Get("reason").Str == "tool-calls" && !s.refused {
			s.ContinueTurn()
		} else {
			s.EndTurn()
		}
	}
}

var refusals = []string{"The user rejected permission", "The user dismissed"}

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
