package opencode

import "github.com/skillcheck/skillcheck/internal/agent/transcript"

func isStream(record transcript.Record) bool {
	return transcript.Has(record, "type", "sessionID") && (transcript.Has(record, "part") || transcript.Has(record, "error"))
}

// A stream reads "opencode run --format json", which has no closing record.
type stream struct {
	step
	inStep, hasCall bool
	isClosed        bool // the last step ended its turn with an answer
}

func newStream(b *transcript.Builder) transcript.Reader { return &stream{step: step{Builder: b}} }

func (s *stream) Read(record transcript.Record) {
	s.At(record.Get("timestamp"))
	switch record.Get("type").Str {
	case "step_start":
		if s.inStep || s.isClosed {
			s.Restart(!s.inStep)
		}
		s.inStep, s.hasCall, s.isClosed = true, false, false
	case "tool_use":
		s.hasCall = true
	case "step_finish":
		reason := record.Get("part.reason").Str
		if reason == "tool-calls" && !s.hasCall {
			s.Broken("a step of the transcript ends in a tool call that it does not hold")
		}
		s.inStep, s.isClosed = false, reason == "stop" && !s.hasCall
	case "error":
		s.Fail(errorText(record.Get("error")))
	}
	s.read(record.Get("part"))
}

func (s *stream) End() {
	if s.inStep {
		s.EndStream(false)
	}
}
