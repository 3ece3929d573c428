package qwen

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isSession(record transcript.Record) bool {
	return transcript.Has(record, "sessionId") &&
		(transcript.Has(record, "message.parts") || transcript.Has(record, "systemPayload"))
}

// A session reads the file of Qwen Code's ChatRecordingService. Usage is in it
// twice. Telemetry is the fuller source, with sub-agents and responses that
// were not kept, but a sub-agent's own file has none.
type session struct {
	*transcript.Builder
	telemetry, recorded transcript.Cost
	unmetered           int // responses that have no usage
}

func newSession(b *transcript.Builder) transcript.Reader { return &session{Builder: b} }

func (s *session) Read(record transcript.Record) {
	if s.Repeated(record.Get("uuid").Str) {
		return
	}
	if !record.Get("isSidechain").Bool() {
		s.Follows(record.Get("parentUuid").Str)
	}
	s.At(record.Get("timestamp"))
	switch record.Get("type").Str {
	case "user":
		s.user(record)
	case "assistant":
		s.assistant(record)
	case "tool_result":
		s.toolResult(record)
	case "system":
		s.uiEvent(record.Get("systemPayload.uiEvent"))
	}
}

func (s *session) End() {
	switch {
	case s.telemetry.Rounds > 0 && s.telemetry.Rounds >= s.recorded.Rounds:
		s.Spend(s.telemetry)
		s.SubagentsCounted = true
	case s.recorded.Rounds > 0:
		s.Spend(s.recorded)
	default:
		s.Spend(transcript.Cost{Rounds: s.unmetered})
	}
}

func (s *session) user(record transcript.Record) {
	s.SetVersion(record.Get("version").Str)
	if !record.Get("isSidechain").Bool() {
		s.Spawn(record.Get("sessionId").Str)
	}
	text := transcript.Text(record.Get("message.parts"))
	switch {
	case transcript.StartsWith(text, transcript.SkillHeader):
		// The record of a typed /name is the expanded skill.
		skill := transcript.InjectedSkill(text)
		s.Prompt(strings.TrimSpace("/" + skill + " " + transcript.Tagged(text, "skill-args")))
		s.Load(skill)
	case record.Get("provenance").Str == "system", transcript.StartsWith(text, "<task-notification>"):
	default:
		s.NoteAttachments(record.Get("message.parts"))
		s.Prompt(text)
	}
}

func (s *session) assistant(record transcript.Record) {
	s.SetModel(record.Get("model").Str)
	s.Recover()
	if usage := record.Get("usageMetadata"); usage.IsObject() {
		s.recorded.Add(transcript.Sum(usage, "promptTokenCount", "candidatesTokenCount"))
	} else {
		s.unmetered++
	}
	parts := record.Get("message.parts")
	s.Say(transcript.Text(parts))
	for _, part := range parts.Array() {
		if call := part.Get("functionCall"); call.Exists() {
			describeDeferredWeb(s.Builder, s.Call(callID(call), call.Get("name").Str, call.Get("args")), call.Get("args"))
		}
	}
}

// describeDeferredWeb looks through tool_call, by which the model reaches the web tools.
func describeDeferredWeb(b *transcript.Builder, call *sdk.Event, input transcript.Record) {
	if call.Name == "tool_call" && tool(input.Get("name").Str) == sdk.ToolWeb {
		b.Describe(call, sdk.ToolWeb, input.Get("arguments"))
	}
}

func (s *session) toolResult(record transcript.Record) {
	status := record.Get("toolCallResult.status").Str
	for _, part := range record.Get("message.parts").Array() {
		result := part.Get("functionResponse")
		if !result.Exists() {
			continue
		}
		failure := result.Get("response.error")
		text := cmp.Or(failure.String(), result.Get("response.output").String())
		s.Result(s.Called(callID(result)), text, failure.Exists() || status == "error" || status == "cancelled")
	}
	if status == "cancelled" {
		s.EndTurn()
	}
}

func (s *session) uiEvent(event transcript.Record) {
	switch event.Get(`event\.name`).Str {
	case "qwen-code.api_response":
		s.telemetry.Add(transcript.Sum(event, "input_token_count", "output_token_count"))
	case "qwen-code.api_cancel":
		s.EndTurn()
	case "qwen-code.api_error":
		if !transcript.Has(event, "subagent_name") {
			s.SetModel(event.Get("model").Str)
			s.Fail(cmp.Or(event.Get("error_message").Str, event.Get("error").Str))
		}
	}
}

func callID(call transcript.Record) string { return cmp.Or(call.Get("id").Str, call.Get("name").Str) }
