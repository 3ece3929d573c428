package gemini

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isStream(record transcript.Record) bool {
	switch record.Get("type").Str {
	case "init":
		return transcript.Has(record, "session_id", "model")
	case "message": // A stream that has lost its start may begin with this or the next.
		return transcript.Has(record, "timestamp", "role", "content")
	case "tool_use", "tool_result":
		return transcript.Has(record, "timestamp", "tool_id")
	}
	return false
}

// A stream reads -o stream-json, which does not say how many requests were made.
type stream struct {
	*transcript.Builder
	text               strings.Builder // the pieces of the answer so far
	tokens, duration   int
	answered, finished bool
	started, delegated bool
	calls              int // since the last start
}

func newStream(b *transcript.Builder) transcript.Reader {
	b.SubagentsCounted = true
	return &stream{Builder: b}
}

func (s *stream) Read(record transcript.Record) {
	kind, wasStarted := record.Get("type").Str, s.started
	s.started = true
	if !wasStarted && kind != "init" && record.Get("role").Str != "user" {
		s.Broken(transcript.LateStart)
	}
	if kind == "message" && record.Get("role").Str == "assistant" {
		s.At(record.Get("timestamp"))
		s.text.WriteString(record.Get("content").Str)
		return
	}
	s.flush()
	s.At(record.Get("timestamp"))
	switch kind {
	case "init":
		s.SetModel(record.Get("model").Str)
		if wasStarted && !s.finished {
			s.Restart(false)
		}
		s.finished, s.calls = false, 0
	case "message":
		s.Prompt(record.Get("content").Str)
	case "tool_use":
		call := s.Call(record.Get("tool_id").Str, record.Get("tool_name").Str, record.Get("parameters"))
		s.calls, s.delegated = s.calls+1, s.delegated || call.Tool == sdk.ToolAgent
	case "tool_result":
		text := cmp.Or(record.Get("error.message").Str, record.Get("output").Str)
		call := s.Called(record.Get("tool_id").Str)
		s.Result(call, text, record.Get("status").Str != "success")
		if call != nil && call.Tool == sdk.ToolShell && !call.Failed {
			s.Lacks("Gemini CLI's stream does not show whether a command failed; "+transcript.UseSession, sdk.PartFailures)
		}
	case "error":
		if record.Get("severity").Str != "warning" {
			s.Fail(record.Get("message").Str)
		}
	case "result":
		s.finished = true
		if transcript.Sum(record, "stats.tool_calls") > s.calls && !s.delegated { // It counts those of sub-agents too.
			s.Lacks("the transcript's result counts more tool calls than it holds", sdk.PartSteps)
		}
		s.tokens += transcript.Sum(record, "stats.total_tokens")
		s.duration += transcript.Sum(record, "stats.duration_ms")
		if record.Get("status").Str != "success" {
			s.Fail(record.Get("error.message").Str)
		}
	}
}

func (s *stream) flush() {
	if s.text.Len() > 0 {
		s.Recover()
		s.Say(s.text.String())
		s.text.Reset()
		s.answered = true
	}
}

func (s *stream) End() {
	s.flush()
	s.Totals = &sdk.Metrics{Duration: s.Lasted(s.duration)}
	s.EndStream(s.finished)
	if s.finished && (s.tokens > 0 || !s.answered) {
		s.Totals.Tokens = &s.tokens
	}
}
