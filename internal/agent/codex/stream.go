package codex

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

func isStream(record transcript.Record) bool {
	switch record.Get("type").Str {
	case "thread.started", "turn.started":
		return true
	case "item.started", "item.completed":
		return transcript.Has(record, "item")
	}
	return false
}

// A stream reads "codex exec --json", which has no prompt, model, clock or request count.
type stream struct {
	*transcript.Builder
	tokens            *int
	finished          bool
	started, hasItems bool
	open              map[string]*sdk.Event // the calls that have started and not completed
}

func newStream(b *transcript.Builder) transcript.Reader {
	return &stream{Builder: b, open: map[string]*sdk.Event{}}
}

func (s *stream) Read(record transcript.Record) {
	switch kind := record.Get("type").Str; kind {
	case "thread.started":
		s.started = true
	case "turn.started":
		if s.hasItems {
			s.Restart(s.finished)
		}
		s.started, s.finished = true, false
	case "item.started", "item.completed":
		if id := record.Get("item.id").Str; !s.started && strings.HasPrefix(id, "item_") && id != "item_0" {
			s.Broken(transcript.LateStart)
		}
		s.started, s.hasItems = true, s.hasItems || record.Get("item.type").Str != "error"
		s.item(record.Get("item"), kind == "item.completed")
	case "turn.completed":
		s.finished = true
		s.Recover()
		if used := tokens(record.Get("usage")); used > 0 {
			s.tokens = &used // It covers the whole thread.
		}
	case "turn.failed":
		s.finished = true
		s.Fail(record.Get("error.message").Str)
	case "error":
		s.Fail(record.Get("message").Str)
	}
}

func (s *stream) End() {
	s.EndStream(s.finished)
	s.Lacks("Codex's stream does not show a patch or a question that was refused; "+transcript.UseSession, sdk.PartRefusals)
	s.Totals = &sdk.Metrics{Tokens: s.tokens}
}

func (s *stream) item(item transcript.Record, completed bool) {
	id, kind := item.Get("id").Str, cmp.Or(item.Get("type").Str, item.Get("item_type").Str)
	if completed && (kind == "agent_message" || kind == "assistant_message") {
		s.Say(item.Get("text").Str)
		return
	}
	// Parallel items complete in any order, so a call takes its place when it starts.
	call := s.open[id]
	if call == nil {
		call = s.start(id, kind, item)
		if call == nil {
			return
		}
		s.open[strings.Clone(id)] = call
	}
	if completed {
		delete(s.open, id)
		if kind == "web_search" {
			s.Describe(call, sdk.ToolWeb, item.Get("{query}")) // The query is known only now.
		}
		status := item.Get("status").Str
		output := cmp.Or(item.Get("aggregated_output").Str, item.Get("error.message").Str,
			transcript.Text(item.Get("result.content")))
		finish(s.Builder, call, output, status == "failed" || status == "declined" || item.Get("exit_code").Int() != 0)
	}
}

// start adds the call that an item stands for, if it is one.
func (s *stream) start(id, kind string, item transcript.Record) *sdk.Event {
	switch kind {
	case "command_execution":
		call := s.Call(id, kind, item.Get("{command}"))
		call.Target = commandLine(item.Get("command"))
		return call
	case "file_change":
		call := s.Call(id, kind, item.Get("{changes}"))
		call.Target = strings.Clone(item.Get("changes.0.path").Str)
		if !transcript.Has(item, `changes.#(kind!="add")`) {
			call.Tool = sdk.ToolWrite
		}
		return call
	case "web_search":
		return s.Call(id, kind, item.Get("{query}"))
	case "collab_tool_call":
		return s.Call(id, item.Get("tool").Str, item.Get("{prompt}"))
	case "mcp_tool_call":
		return s.Call(id, "mcp__"+item.Get("server").Str+"__"+item.Get("tool").Str, item.Get("arguments"))
	}
	return nil
}
