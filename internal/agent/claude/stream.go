package claude

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isStream(record transcript.Record) bool {
	if !transcript.Has(record, "session_id") {
		return false
	}
	switch record.Get("type").Str {
	case "system":
		return record.Get("subtype").Str == "init" && !transcript.Has(record, "qwen_code_version")
	case "assistant", "user": // A stream that has lost its start may begin with either.
		return transcript.Has(record, "message.content")
	case "result":
		return transcript.Has(record, "num_turns") && !transcript.Has(record, "error.message")
	}
	return false
}

// A stream reads --output-format stream-json or json. Its responses hold only a
// placeholder for their output tokens, so tokens come from the results.
type stream struct {
	*transcript.Builder
	tokens, duration  int
	started, finished bool
	answered          bool // some response was printed
	delegated         bool
	compacted         bool // the conversation may have been compacted since the last start
	endsInCall        bool // the last response that was printed calls a tool
	// responses counts the records of responses, which are no fewer than the responses.
	responses int
	// working holds the Agent calls whose sub-agent has not been seen to answer.
	working map[string]bool
}

func newStream(b *transcript.Builder) transcript.Reader {
	b.SubagentsCounted = true
	return &stream{Builder: b, working: map[string]bool{}}
}

func (s *stream) Read(record transcript.Record) {
	parent := record.Get("parent_tool_use_id").Str
	s.Subagent = parent != ""
	s.delegated = s.delegated || s.Subagent
	s.At(record.Get("timestamp"))
	switch record.Get("type").Str {
	case "system":
		s.system(record)
	case "assistant":
		if respond(s.Builder, record) {
			s.answered = true
			s.responses++
			s.finished = s.finished && s.Subagent
		}
		if !s.Subagent {
			s.endsInCall = record.Get("message.content.@reverse.0.type").Str == "tool_use"
		}
		if s.Subagent {
			s.working[strings.Clone(parent)] = transcript.Has(record, `message.content.#(type=="tool_use")`)
		}
	case "user":
		s.user(record, parent)
	case "result":
		s.result(record)
	}
}

func (s *stream) system(record transcript.Record) {
	switch record.Get("subtype").Str {
	case "init":
		s.SetModel(record.Get("model").Str)
		s.SetVersion(record.Get("claude_code_version").Str)
		// A run also starts again, after a response that is whole, when a task in the background ends.
		if s.finished || s.endsInCall && !s.compacted {
			s.Restart(s.finished)
		}
		s.started, s.finished, s.compacted = true, false, false
	case "compact_boundary", "status":
		s.compacted = true
	case "api_retry":
		s.Fail(strings.TrimSpace("API error " + record.Get("error_status").String() + " " + record.Get("error").Str))
	}
}

func (s *stream) user(record transcript.Record, parent string) {
	content := record.Get("message.content")
	s.Blocks(content, func(text string) {
		if record.Get("isSynthetic").Bool() || injected(text) {
			return
		}
		s.Prompt(text)
		if s.Subagent {
			s.working[strings.Clone(parent)] = true
		}
	})
	// The last response of a sub-agent in the foreground shows only as its call's result.
	if id := content.Get("0.tool_use_id").Str; s.working[id] && record.Get("tool_use_result.status").Str == "completed" {
		s.Spend(transcript.Cost{Rounds: 1})
		delete(s.working, id)
	}
}

func (s *stream) result(record transcript.Record) {
	s.finished = true
	s.duration += transcript.Sum(record, "duration_ms")
	// Only the figures per model cover sub-agents, but modelUsage also covers the turns before a resume.
	switch recent, all := record.Get("model_usage_since_last_result"), record.Get("modelUsage"); {
	case recent.Exists():
		s.tokens += modelTokens(recent)
	case s.delegated && all.Exists():
		s.tokens = modelTokens(all)
	default:
		s.tokens += tokens(record.Get("usage"))
	}
	subtype := record.Get("subtype").Str
	if record.Get("is_error").Bool() || strings.HasPrefix(subtype, "error") {
		s.Fail(cmp.Or(record.Get("result").Str, record.Get("errors.0").Str, subtype))
		return
	}
	s.Recover()
	if s.endsInCall { // Any text that the result has is that of a response which is missing.
		s.Say(record.Get("result").Str)
		s.endsInCall = false
	}
	switch turns := transcript.Sum(record, "num_turns"); {
	case !s.answered:
		s.Say(record.Get("result").Str)
		s.Lacks("the transcript holds only the result; run the agent with --output-format stream-json --verbose", sdk.PartSteps)
	case turns > 1 && s.responses == 1:
		s.Lacks("the transcript holds one response, and its result counts more", sdk.PartSteps)
	case !s.started && turns > s.responses:
		s.Lacks(transcript.LateStart, sdk.PartSteps)
	}
}

func (s *stream) End() {
	s.EndStream(s.finished)
	totals := s.Count()
	duration := s.Lasted(s.duration)
	switch {
	case !s.finished:
		totals.Tokens = nil
	case s.tokens == 0 && s.answered:
		totals.Tokens, totals.Duration = nil, duration
	case s.tokens > 0 && !s.answered: // --output-format json prints only the result.
		totals = sdk.Metrics{Tokens: &s.tokens, Duration: duration}
	default:
		totals.Tokens, totals.Duration = &s.tokens, duration
	}
	s.Totals = &totals
}

func modelTokens(models transcript.Record) int {
	sum := 0
	for _, usage := range models.ForEach {
		sum += transcript.Sum(usage, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens")
	}
	return sum
}
