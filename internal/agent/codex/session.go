package codex

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
)

func isSession(record transcript.Record) bool {
	switch record.Get("type").Str {
	case "session_meta", "turn_context", "response_item", "event_msg":
		return transcript.Has(record, "payload")
	case "":
		// The oldest rollouts have no envelope, and start with a header and a state line.
		return transcript.Has(record, "id", "timestamp", "instructions") || record.Get("record_type").Str == "state"
	}
	return false
}

// A session reads a rollout. Messages and calls come from its response items,
// which every version writes, and prompts from its events, which leave out the
// context that the CLI sends in the user's name.
type session struct {
	*transcript.Builder
	calls
	fork

	prompt    string // the last one, until the model acts on it
	perRecord bool   // usage has records of its own
	total     int    // the running total that token_count last gave
	metered   bool
	hasRead   bool // there has been a record
	inTask    bool // a turn has announced its start, and not yet its end
	// bursts counts the runs of model output, which stand in for rounds where no usage is recorded.
	bursts     int
	responding bool
}

func newSession(b *transcript.Builder) transcript.Reader {
	return &session{Builder: b, calls: calls{b: b}}
}

func (s *session) Read(record transcript.Record) {
	kind, payload := record.Get("type").Str, record.Get("payload")
	if !s.hasRead && kind != "session_meta" && record.Get("ordinal").Int() > 0 {
		s.Broken(transcript.LateStart)
	}
	s.hasRead = true
	if s.replays(kind, record.Get("timestamp").Str, payload) {
		if total := payload.Get("info.total_token_usage"); total.Exists() {
			s.total = tokens(total)
		}
		return
	}
	s.At(record.Get("timestamp"))
	switch kind {
	case "session_meta":
		s.SetVersion(payload.Get("cli_version").Str)
	case "turn_context":
		s.SetModel(payload.Get("model").Str)
	case "token_usage_record":
		s.perRecord, s.metered = true, true
		s.Respond("", tokens(payload.Get("usage")))
	case "event_msg":
		s.event(payload)
	case "response_item":
		s.item(payload, false)
	default:
		if !payload.Exists() {
			s.item(record, true)
		}
	}
}

func (s *session) End() {
	if s.inTask {
		s.ContinueTurn()
	}
	if !s.metered {
		s.Spend(transcript.Cost{Rounds: s.bursts})
	}
}

func (s *session) event(event transcript.Record) {
	switch event.Get("type").Str {
	case "user_message":
		s.user(event.Get("message").Str)
	case "token_count":
		s.tokenCount(event.Get("info"))
	case "item_completed":
		if item := event.Get("item"); item.Get("type").Str == "UserMessage" {
			s.user(transcript.Text(item.Get("content")))
		} else {
			s.completed(item)
		}
	case "task_started", "turn_started":
		s.inTask = true
	case "task_complete", "turn_complete", "turn_aborted":
		s.inTask = false
		s.EndTurn()
		if failure := event.Get("error"); failure.IsObject() {
			s.Fail(failure.Get("message").Str)
		}
	case "error":
		s.inTask = false
		s.Fail(event.Get("message").Str)
	}
}

// user adds a prompt once, though some versions announce it with two events.
func (s *session) user(text string) {
	if text != s.prompt {
		s.Prompt(text)
	}
	s.prompt = text
}

// tokenCount counts a response when the running total moves: the same figures
// are often sent twice, and again after a compaction.
func (s *session) tokenCount(info transcript.Record) {
	total, last := tokens(info.Get("total_token_usage")), tokens(info.Get("last_token_usage"))
	if s.perRecord || !info.IsObject() {
		return
	}
	if total != s.total && last > 0 {
		s.metered = true
		s.Respond("", last)
	}
	s.total = total
}

// item reads a response item. A bare one comes from a rollout that has no events.
func (s *session) item(item transcript.Record, bare bool) {
	switch kind := item.Get("type").Str; {
	case kind == "message" && item.Get("role").Str == "assistant":
		s.output()
		s.Say(transcript.Text(item.Get("content")))
	case kind == "message" && item.Get("role").Str == "user":
		s.responding = false
		s.NoteAttachments(item.Get("content"))
		text := transcript.Text(item.Get("content"))
		if transcript.StartsWith(text, "<skill>") {
			s.Load(transcript.Tagged(text, "name"))
		} else if bare && !transcript.StartsWith(text, "<environment_context>", "<user_instructions>", "# AGENTS.md instructions") {
			s.Prompt(text)
		}
	case kind == "agent_message":
		if text := transcript.Text(item.Get("content")); transcript.StartsWith(text, "Message Type: NEW_TASK") {
			s.Prompt(text)
		}
	case kind == "reasoning":
		s.output()
	case strings.HasSuffix(kind, "_call"):
		s.output()
		s.call(kind, item)
	case strings.HasSuffix(kind, "_output"):
		s.responding = false
		s.result(item)
	}
}

func (s *session) output() {
	if !s.responding {
		s.bursts++
	}
	s.responding, s.prompt = true, ""
	s.Recover()
}

// tokens adds up a usage, whose cached and reasoning tokens are inside these two.
func tokens(usage transcript.Record) int {
	return transcript.Sum(usage, "input_tokens", "output_tokens")
}
