package gemini

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isSession(record transcript.Record) bool {
	if transcript.Has(record, "sessionId", "projectHash") {
		return true
	}
	// A document whose keys were sorted has its messages before its header.
	return transcript.Has(record, "lastUpdated", "messages") ||
		record.Get("type").Str == "gemini" && transcript.Has(record, "id", "content")
}

// A session reads a saved session: one document, or a log in which a message
// is written again as it grows. What the log later rewinds or replaces did
// happen and was paid for, so it stays in the trace.
type session struct {
	*transcript.Builder
	metered, unmetered int  // responses with and without usage
	started            bool // there has been a prompt or a response
	hasRead            bool // there has been any record
	waiting            bool // the model has not answered the last message
}

func newSession(b *transcript.Builder) transcript.Reader { return &session{Builder: b} }

func (s *session) Read(record transcript.Record) {
	isFirst := !s.hasRead
	s.hasRead = true
	switch kind := record.Get("type").Str; {
	case kind != "":
		if isFirst && kind == "gemini" {
			s.Broken(transcript.LateStart)
		}
		s.message(kind, record)
	case transcript.Has(record, "$set"):
		// History that is set anew repeats old messages, after compression under new ids without usage.
		fresh := !s.started
		for _, message := range record.Get("$set.messages").Array() {
			if fresh || message.Get("tokens").IsObject() {
				s.message(message.Get("type").Str, message)
			}
		}
	case transcript.Has(record, "$rewindTo"):
		if s.waiting {
			s.Fail("a request got no response; Gemini CLI does not save the reason")
		}
	default:
		s.Spawn(record.Get("sessionId").Str)
	}
}

func (s *session) End() {
	if s.metered == 0 {
		s.Spend(transcript.Cost{Rounds: s.unmetered})
	}
}

func (s *session) message(kind string, message transcript.Record) {
	id, content := message.Get("id").Str, message.Get("content")
	isNew := !s.Repeated(id)
	if isNew {
		s.At(message.Get("timestamp"))
		s.waiting = false
	}
	switch text := transcript.Text(content); {
	case kind == "gemini":
		s.response(id, text, isNew, message)
	case !isNew:
	case kind == "user" && text == "":
		s.waiting = true
		s.rejections(content)
	case kind == "user" && !transcript.StartsWith(text, "<session_context>"):
		s.started, s.waiting = true, true
		s.NoteAttachments(content)
		s.Prompt(cmp.Or(transcript.Text(message.Get("displayContent")), text))
	case kind == "error":
		s.Fail(text)
	case kind == "info" && strings.Contains(text, "cancelled"):
		s.EndTurn()
	}
}

func (s *session) response(id, text string, isNew bool, message transcript.Record) {
	model := message.Get("model").Str
	s.SetModel(model)
	s.started = true
	switch usage := message.Get("tokens"); {
	case usage.IsObject():
		s.metered++
		s.Respond(id, transcript.Sum(usage, "input", "output", "thoughts"))
	case model == "" && s.metered > 0:
		text = "" // The CLI wrote it in the model's name.
	case isNew:
		s.unmetered++
		s.Recover()
	}
	if text != "" && (id == "" || !s.Repeated(id+" text")) {
		s.Say(text)
	}
	for i, call := range message.Get("toolCalls").Array() {
		s.toolCall(id, cmp.Or(call.Get("id").Str, strconv.Itoa(i)), call)
	}
}

func (s *session) toolCall(messageID, id string, record transcript.Record) {
	call := s.Called(id)
	if !s.Repeated(messageID + " call " + id) {
		call = s.Call(id, record.Get("name").Str, record.Get("args"))
	}
	status := record.Get("status").Str
	if status != "success" && status != "error" && status != "cancelled" {
		return
	}
	response := record.Get("result.0.functionResponse.response")
	text := cmp.Or(response.Get("error").String(), response.Get("output").String(), record.Get("resultDisplay").Str)
	s.Result(call, text, status != "success" || call.Tool == sdk.ToolShell && exitedBadly(text))
	// A sub-agent hands in its work with a call, and the user's refusal of one ends the turn.
	if status == "cancelled" || call.Name == "complete_task" && !call.Failed {
		s.EndTurn()
	}
}

// rejections reads the errors that go back to the model, the only sign of a call that was never started.
func (s *session) rejections(content transcript.Record) {
	for _, part := range content.Array() {
		if failure := part.Get("functionResponse.response.error"); failure.Exists() {
			s.Result(s.Called(part.Get("functionResponse.id").Str), failure.String(), true)
		}
	}
}

// exitedBadly reports whether a shell result names a non-zero exit code, which its status hides.
func exitedBadly(result string) bool {
	const label = "\nExit Code: "
	i := strings.LastIndex(result, label)
	if i < 0 {
		return false
	}
	line, _, _ := strings.Cut(result[i+len(label):], "\n")
	code, err := strconv.Atoi(strings.TrimSpace(line))
	return err == nil && code != 0
}
