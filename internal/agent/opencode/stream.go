package opencode

import "github.com/skillcheck/skillcheck/internal/agent/transcript"

func isStream(record transcript.Record) bool {
	return transcript.Has(record, "type", "sessionID") && (transcript.Has(record, "part") || transcript.Has(record, "error"))
}

// A stream reads "opencode run --format json", which has no closing record.
type stream struct {
	step
	inStep bool
}

func newStream(b *transcript.Builder) transcript.Reader { return &stream{step: step{Builder: b}} }

func (s *stream) Read(record transcript.Record) {
	s.At(record.Get("timestamp"))
	switch record.Get("type").Str {
	case "step_start":
		s.inStep = true
	case "step_finish":
		s.inStep = false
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
