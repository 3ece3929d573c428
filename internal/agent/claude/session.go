package claude

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
)

func isSession(record transcript.Record) bool {
	switch record.Get("type").Str {
	case "user", "assistant":
		return transcript.Has(record, "message.content") && !transcript.Has(record, "session_id") &&
			(transcript.Has(record, "sessionId") || transcript.Has(record, "uuid"))
	case "summary":
		return transcript.Has(record, "leafUuid")
	case "file-history-snapshot", "queue-operation":
		return true
	}
	return false
}

// A session reads a saved session. Records of type progress repeat a
// sub-agent's messages, which are taken from its own file instead.
type session struct {
	*transcript.Builder
	// command is a slash command that may yet prove to be a skill, a prompt, or the CLI's own business.
	command, arguments string
	announced          bool // the command has been added as a prompt
}

func newSession(b *transcript.Builder) transcript.Reader { return &session{Builder: b} }

func (s *session) Read(record transcript.Record) {
	var read func(transcript.Record)
	switch record.Get("type").Str {
	case "user":
		read = s.user
	case "assistant":
		read = s.assistant
	case "system":
		read = s.system
	case "attachment":
		read = s.attachment
	default:
		s.Repeated(record.Get("uuid").Str) // A later record may follow it.
		return
	}
	// The CLI does not save all that a later prompt follows.
	if isResponse := record.Get("type").Str == "assistant"; (isResponse || s.IsAtStart()) && !record.Get("isSidechain").Bool() {
		s.Follows(record.Get("parentUuid").Str)
	}
	if s.Repeated(record.Get("uuid").Str) {
		// A record written again may have its final usage.
		if message := record.Get("message"); message.Get("id").Str != "" && tokens(message.Get("usage")) > 0 {
			s.Respond(message.Get("id").Str, tokens(message.Get("usage")))
		}
		return
	}
	s.Subagent = record.Get("isSidechain").Bool()
	s.At(record.Get("timestamp"))
	read(record)
}

func (s *session) End() {}

func (s *session) assistant(record transcript.Record) {
	if s.command != "" {
		s.announce()
		// A bundled skill has no folder, so only this field tells it from a command.
		if record.Get("attributionSkill").Str == s.command {
			s.Load(s.command)
		}
		s.command = ""
	}
	byModel := respond(s.Builder, record)
	// Each block of a response is a record, which may already say how the whole response ends.
	switch reason := record.Get("message.stop_reason").Str; {
	case !byModel:
		s.EndTurn()
	case reason == "tool_use", reason == "pause_turn":
		s.ContinueTurn()
	case reason != "" && !transcript.Has(record, "message.content.0.thinking"):
		s.EndTurn()
	}
}

func (s *session) user(record transcript.Record) {
	var texts []string
	s.Blocks(record.Get("message.content"), func(text string) { texts = append(texts, text) })
	if len(texts) == 0 {
		if id := record.Get("toolUseResult.agentId").Str; id != "" {
			s.Spawn(id)
			s.Spawn(record.Get("sessionId").Str)
		}
		return
	}
	s.SetVersion(record.Get("version").Str)
	typed := !record.Get("isMeta").Bool() && !record.Get("isCompactSummary").Bool() && record.Get("promptSource").Str != "system"
	var prompt []string
	for _, text := range texts {
		switch {
		case transcript.StartsWith(text, "<command-name>", "<command-message>"):
			s.command = strings.TrimPrefix(transcript.Tagged(text, "command-name"), "/")
			s.arguments, s.announced = transcript.Tagged(text, "command-args"), !typed
		case transcript.StartsWith(text, transcript.SkillHeader):
			s.skillBody(record)
		case transcript.StartsWith(text, "<local-command-std"):
			s.command = ""
			s.EndTurn()
		case transcript.StartsWith(text, "[Request interrupted by user"):
			s.EndTurn()
		case transcript.StartsWith(text, "<task-notification>"):
			s.ContinueTurn()
		case typed && !injected(text):
			s.command = ""
			prompt = append(prompt, text)
		}
	}
	if len(prompt) > 0 {
		s.NoteAttachments(record.Get("message.content"))
	}
	s.Prompt(strings.Join(prompt, "\n"))
}

// skillBody reads a skill's text. After a Skill call, the result has named the skill already.
func (s *session) skillBody(record transcript.Record) {
	if s.command == "" || transcript.Has(record, "sourceToolUseID") {
		return
	}
	s.announce()
	s.Load(s.command)
}

func (s *session) announce() {
	if !s.announced {
		s.Prompt(strings.TrimSpace("/" + s.command + " " + s.arguments))
	}
	s.announced = true
}

func (s *session) system(record transcript.Record) {
	switch record.Get("subtype").Str {
	case "api_error":
		failure := record.Get("error")
		s.Fail(cmp.Or(failure.Get("formatted").Str, failure.Get("message").Str, failure.Get("error.error.message").Str,
			strings.TrimSpace("API error "+failure.Get("status").String())))
	case "local_command":
		s.command = ""
	case "turn_duration":
		s.EndTurn()
	}
}

// attachment reads a prompt that was typed while the agent worked.
func (s *session) attachment(record transcript.Record) {
	attachment := record.Get("attachment")
	if attachment.Get("type").Str != "queued_command" {
		return
	}
	if text := transcript.Text(attachment.Get("prompt")); !injected(text) {
		s.Prompt(text)
	}
}
