package qwen

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isStream(record transcript.Record) bool {
	kind := record.Get("type").Str
	// A CLI that is not logged in prints only its result.
	return kind == "system" && transcript.Has(record, "qwen_code_version") ||
		kind == "result" && transcript.Has(record, "session_id", "num_turns", "error.message")
}

// A stream reads -o stream-json or json. Only the last record of a response has
// usage, and a sub-agent's records have none.
type stream struct {
	*transcript.Builder
	turns           int  // responses of the main agent, as the results count them
	total, duration int  // total covers sub-agents, but also the turns before a resume
	answered        bool // some response was printed
	finished        bool
	delegated       bool
}

func newStream(b *transcript.Builder) transcript.Reader {
	b.SubagentsCounted = true
	return &stream{Builder: b}
}

func (s *stream) Read(record transcript.Record) {
	s.Subagent = record.Get("parent_tool_use_id").Str != ""
	s.delegated = s.delegated || s.Subagent
	switch record.Get("type").Str {
	case "system":
		if record.Get("subtype").Str == "init" && s.answered && !s.Subagent {
			s.Restart(s.finished)
			s.finished = false
		}
		s.SetModel(record.Get("model").Str)
		s.SetVersion(record.Get("qwen_code_version").Str)
	case "assistant":
		s.assistant(record.Get("message"))
	case "user":
		s.Blocks(record.Get("message.content"), s.Prompt)
	case "result":
		s.finished = true
		s.turns += transcript.Sum(record, "num_turns")
		s.duration += transcript.Sum(record, "duration_ms")
		s.total = tokens(record.Get("usage"))
		if record.Get("is_error").Bool() {
			s.Fail(cmp.Or(record.Get("error.message").Str, record.Get("subtype").Str))
		} else if !s.answered {
			s.Lacks("the transcript holds only the result; run the agent with -o stream-json", sdk.PartSteps)
		}
	}
}

func (s *stream) assistant(message transcript.Record) {
	used := tokens(message.Get("usage"))
	if text := transcript.Text(message.Get("content")); used == 0 && strings.HasPrefix(text, "[API Error:") {
		s.Fail(text)
		return
	}
	s.answered, s.finished = true, s.finished && s.Subagent
	s.Recover()
	if used > 0 {
		s.Respond("", used)
	}
	s.Blocks(message.Get("content"), s.Say)
}

func (s *stream) End() {
	totals := s.Count()
	switch {
	case s.delegated:
		totals.Rounds, totals.Tokens = nil, nil
		if s.finished && s.total > 0 {
			totals.Tokens = &s.total
		}
	case s.answered && *totals.Rounds == 0: // The model server reports no usage.
		totals.Rounds, totals.Tokens = nil, nil
		if s.finished {
			totals.Rounds = &s.turns
		}
	}
	if s.finished {
		totals.Duration = s.Lasted(s.duration)
	}
	s.EndStream(s.finished)
	s.Totals = &totals
}

func tokens(usage transcript.Record) int {
	return transcript.Sum(usage, "input_tokens", "output_tokens")
}
