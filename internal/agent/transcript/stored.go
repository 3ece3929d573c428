package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

const storedVersion = 1

// Stored returns the format that [Write] writes. Any agent can print it to be understood.
func Stored() Format {
	return Format{
		Recognize: func(r Record) bool {
			return r.Get("events").IsArray() && (Has(r, "output", "metrics") || Has(r, "version", "agent"))
		},
		NewReader: func(b *Builder) Reader { return storedReader{b} },
	}
}

type storedReader struct{ *Builder }

func (s storedReader) Read(record Record) {
	if !record.Get("events").IsArray() {
		return
	}
	if version := record.Get("version"); version.Exists() && version.Num != storedVersion {
		s.invalid = errors.New(source.WrongVersion("the trace", int(version.Num), storedVersion))
		return
	}
	s.stored = &sdk.Trace{}
	if err := plainjson.Decode(record.Raw, s.stored); err != nil {
		s.invalid = fmt.Errorf("malformed trace: %w", err)
	}
	if s.stored.Skills == nil {
		s.stored.Skills = []string{}
	}
	isError := func(event sdk.Event) bool { return event.Type == sdk.EventError }
	if s.stored.Error != nil && *s.stored.Error == "" && !slices.ContainsFunc(s.stored.Events, isError) {
		s.stored.Error = nil
	}
	s.fillIn(record)
	s.fillInCalls(record)
	if slices.ContainsFunc(record.Get("events").Array(), hasFailureElsewhere) {
		s.Lacks(`a call is marked with a key such as "error" or "exit_code", where a trace has "failed"`, sdk.PartFailures)
	}
	if slices.ContainsFunc(record.Get("events").Array(), hasTextElsewhere) {
		s.Lacks(`an event has "content" or "message", where a trace has "text"`, sdk.PartSteps, sdk.PartAnswer)
	}
	if !record.Get("output").Exists() && s.stored.Error == nil && !endsInAnswer(s.stored.Events) {
		s.Lacks(`the trace has no "output", and ends in no answer`, sdk.PartAnswer)
	}
	if i := slices.IndexFunc(s.stored.Events, isOfUnknownKind); i >= 0 {
		s.Lacks(fmt.Sprintf("event %d has a type or a tool that a trace does not have; see the manual on traces", i+1), sdk.PartSteps)
	}
}

func hasFailureElsewhere(event Record) bool {
	status := event.Get("status").Str
	isMarked := event.Get("is_error").Bool() || event.Get("error").Str != "" || event.Get("exit_code").Num != 0 ||
		event.Get("success").Raw == "false" || status == "error" || status == "failed"
	return isMarked && !Has(event, "failed")
}

func hasTextElsewhere(event Record) bool {
	return event.Get("type").Str != sdk.EventToolCall && !Has(event, "text") && (Has(event, "content") || Has(event, "message"))
}

func endsInAnswer(events []sdk.Event) bool {
	return len(events) > 0 && events[len(events)-1].Type == sdk.EventAssistant
}

// fillIn takes the answer and the error from the events, where the record has no key for them.
func (s storedReader) fillIn(record Record) {
	lacksOutput, lacksError := !record.Get("output").Exists(), !record.Get("error").Exists()
	for _, event := range s.stored.Events {
		if event.Subagent {
			continue
		}
		if lacksOutput && event.Type == sdk.EventAssistant {
			s.stored.Output = event.Text
		}
		if lacksError {
			s.stored.Error = nil
		}
		if lacksError && event.Type == sdk.EventError {
			s.stored.Error = new(event.Text)
		}
	}
}

// fillInCalls takes a call's target from its input, and its result from "output", where it has no key for them.
func (s storedReader) fillInCalls(record Record) {
	events := record.Get("events").Array()
	for i := range min(len(events), len(s.stored.Events)) {
		if call := &s.stored.Events[i]; call.Type == sdk.EventToolCall {
			call.Target = cmp.Or(call.Target, target(call.Tool, call.Input))
			call.Result = cmp.Or(call.Result, events[i].Get("output").String())
		}
	}
}

// isOfUnknownKind reports an event that no assertion would take for what it is.
func isOfUnknownKind(event sdk.Event) bool {
	if event.Type != sdk.EventToolCall {
		return !slices.Contains([]string{sdk.EventUser, sdk.EventAssistant, sdk.EventError}, event.Type)
	}
	return !slices.Contains([]string{
		sdk.ToolShell, sdk.ToolRead, sdk.ToolWrite, sdk.ToolEdit, sdk.ToolSearch, sdk.ToolWeb,
		sdk.ToolSkill, sdk.ToolAskUser, sdk.ToolAgent, sdk.ToolOther,
	}, event.Tool)
}

func (storedReader) End() {}

// Write writes a trace as JSON. Each event has a line of its own, which keeps
// diffs readable and holds only one event's text in memory.
func Write(w io.Writer, trace *sdk.Trace) error {
	var buffer bytes.Buffer
	encoder := plainjson.NewEncoder(&buffer, "  ")
	head := struct {
		Version int `json:"version"`
		*sdk.Trace
		Events []sdk.Event `json:"events,omitempty"` // hides the trace's own
	}{Version: storedVersion, Trace: trace}
	if err := encoder.Encode(head); err != nil {
		return err
	}
	// GitHub's runner takes "##[" anywhere in a log for a command. The escape reads as the same text.
	encoded := func() []byte { return bytes.ReplaceAll(buffer.Bytes(), []byte("##["), []byte(`#\u0023[`)) }
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s,\n  \"events\": [", bytes.TrimSuffix(encoded(), []byte("\n}\n")))

	encoder.SetIndent("", "")
	separator := ""
	for i := range trace.Events {
		buffer.Reset()
		if err := encoder.Encode(&trace.Events[i]); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n    %s", separator, bytes.TrimSpace(encoded()))
		separator = ","
	}
	fmt.Fprint(out, "\n  ]\n}\n")
	return out.Flush()
}
